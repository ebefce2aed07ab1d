// A value in a file: a checksum, then V8's serialisation. A file that was cut off, damaged, or written under another key
// reads as absent, so writers need neither locks nor temporary files.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';

const CHECKSUM_BYTES = 32;

function checksum(key: string, payload: Uint8Array): Buffer {
  return createHash('sha256').update(key).update(payload).digest();
}

export function encodeEntry(key: string, value: unknown): Uint8Array {
  const payload = serialize(value);
  return Buffer.concat([checksum(key, payload), payload]);
}

export function decodeEntry(key: string, bytes: Uint8Array): unknown {
  const payload = bytes.subarray(CHECKSUM_BYTES);
  return checksum(key, payload).equals(bytes.subarray(0, CHECKSUM_BYTES)) ? deserialize(payload) : undefined;
}

export function readEntry(key: string, path: string): unknown {
  try {
    return decodeEntry(key, readFileSync(path));
  } catch {
    return undefined;
  }
}
