import { DepthcutError, InputError, messageOf } from '@depthcut/core/internal';

/** A file's bytes, with the name by which messages call it. */
export interface InputFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** All that a message needs of a file. */
export type Named = Pick<InputFile, 'name'>;

/** An error that starts with the file's name. */
export function fileError(file: Named | string, cause: string): InputError {
  return new InputError(`${typeof file === 'string' ? file : file.name}: ${cause}`);
}

/** Turns a library's complaint about a file into an error for the user. */
export function damagedError(file: Named, format: string, error: unknown): Error {
  if (error instanceof DepthcutError) return error;
  const detail = messageOf(error).split('\n')[0].trim();
  return fileError(file, `is not readable as ${format} (${detail.replace(/[.:]$/, '')}).`);
}

/** UTF-8, with any byte-order mark dropped. */
export function decodeText(file: InputFile): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(file.bytes);
  } catch {
    throw fileError(file, 'is not UTF-8 text. Save it again as UTF-8.');
  }
}

export function encodeText(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

/** Bytes as one character each, for the headers of binary formats. */
export function asciiAt(bytes: Uint8Array, start: number, length: number): string {
  return String.fromCharCode(...bytes.subarray(start, start + length));
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function parseJson(file: InputFile): unknown {
  try {
    return JSON.parse(decodeText(file));
  } catch (error) {
    throw damagedError(file, 'JSON', error);
  }
}
