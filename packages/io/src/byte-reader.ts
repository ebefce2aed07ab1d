import { asciiAt, fileError, viewOf, type InputFile } from './input-file';

const MAX_NAME_BYTES = 256;

/** Reads little-endian fields in order. Reading past the end is an error that names the file. */
export class ByteReader {
  private at = 0;

  constructor(readonly file: InputFile) {}

  get remaining(): number {
    return this.file.bytes.length - this.at;
  }

  take(count: number): Uint8Array {
    if (!(count >= 0 && count <= this.remaining))
      throw fileError(this.file, 'is cut off or damaged: its data ends early.');
    return this.file.bytes.subarray(this.at, (this.at += count));
  }

  /** A reader of the next `count` bytes. */
  section(count: number): ByteReader {
    return new ByteReader({ name: this.file.name, bytes: this.take(count) });
  }

  int32(): number {
    return viewOf(this.take(4)).getInt32(0, true);
  }

  /** Up to the next zero byte. */
  name(): string {
    const length = this.file.bytes.subarray(this.at, this.at + MAX_NAME_BYTES).indexOf(0);
    return asciiAt(this.take(length < 0 ? Infinity : length + 1), 0, length);
  }
}
