import { readFileSync } from 'node:fs';
import { hashBytes } from '@depthcut/io/node';

function standIn(_: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return hashBytes(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
  if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
  // A fitted stage carries the digest of its weights.
  const isFitted = typeof value === 'object' && value !== null && 'weights' in value && 'digest' in value;
  return isFitted ? value.digest : value;
}

/** Of JSON values, typed arrays and models. */
export function hashOf(...values: unknown[]): string {
  return hashBytes(Buffer.from(JSON.stringify(values, standIn)));
}

export function hashFile(path: string): string {
  return hashBytes(readFileSync(path));
}
