import type { Address } from './arena';
import type { ArenaMatrix } from './arena-matrix';
import { kernels } from './kernels';

/** The length of every vector below is a multiple of this. */
export const VECTOR_ALIGNMENT = 16;

export function rowAddress({ address, columns }: ArenaMatrix, row: number): Address {
  return address + 4 * row * columns;
}

export function dotProduct(first: Address, second: Address, length: number): number {
  return kernels().dotProduct(first, second, length);
}

/** target += source · factor. */
export function addMultiple(target: Address, source: Address, factor: number, length: number): void {
  kernels().addMultiple(target, source, factor, length);
}
