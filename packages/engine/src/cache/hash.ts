import type { FittedStage } from '@depthcut/core/internal';
import { sha256 } from '#sha256';

/** A fitted stage carries the digest of its weights, which saves hashing them again. */
function isFitted(value: unknown): value is FittedStage {
  const { weights, digest } = (value ?? {}) as Partial<FittedStage>;
  return typeof digest === 'string' && Object.values(weights ?? {}).some((tensor) => ArrayBuffer.isView(tensor));
}

function standIn(_: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return sha256(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
  if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
  return isFitted(value) ? value.digest : value;
}

/** Of JSON values, typed arrays and models. */
export function hashOf(...values: unknown[]): string {
  return sha256(new TextEncoder().encode(JSON.stringify(values, standIn)));
}
