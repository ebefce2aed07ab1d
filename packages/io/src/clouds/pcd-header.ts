import type { Size } from '@depthcut/core/internal';
import { asciiAt, fileError, type InputFile } from '../input-file';
import { checkSize } from '../limits';

export interface PcdField {
  readonly name: string;
  /** `F`, `U` or `I`, and the bytes of one value: `F4`. */
  readonly type: string;
  /** Of all its values in one point. */
  readonly bytes: number;
  /** Where it starts within a point: in bytes, and in the words of a line of text. */
  readonly offset: number;
  readonly column: number;
}

export interface PcdHeader extends Size {
  readonly fields: readonly PcdField[];
  readonly pointBytes: number;
  readonly encoding: string;
  readonly body: Uint8Array;
}

const MAX_HEADER_BYTES = 8192;

export function readPcdHeader(file: InputFile): PcdHeader {
  const start = asciiAt(file.bytes, 0, MAX_HEADER_BYTES);
  const data = /^DATA +(ascii|binary|binary_compressed) *\r?\n/m.exec(start);
  if (!data) throw fileError(file, 'has no DATA line of ascii, binary or binary_compressed: it is cut off or damaged.');
  const lines = start
    .slice(0, data.index)
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  const entry = (key: string): string[] => lines.find(([first]) => first === key)?.slice(1) ?? [];

  const size = { width: Number(entry('WIDTH')[0]), height: Number(entry('HEIGHT')[0] ?? 1) };
  if (size.height === 1 && size.width > 1) {
    throw fileError(
      file,
      `is an unorganised cloud: ${size.width} points with no pixel grid. Save it organised, with HEIGHT above 1 and its NaN points kept.`,
    );
  }
  checkSize(file, size);

  let [offset, column] = [0, 0];
  const fields = entry('FIELDS').map((name, index) => {
    const [valueBytes, count] = [Number(entry('SIZE')[index]), Number(entry('COUNT')[index] ?? 1)];
    if (![1, 2, 4, 8].includes(valueBytes) || !Number.isInteger(count) || count < 1) {
      throw fileError(file, `gives no valid SIZE and COUNT for the field "${name}".`);
    }
    const field = { name, type: `${entry('TYPE')[index]}${valueBytes}`, bytes: valueBytes * count, offset, column };
    offset += field.bytes;
    column += count;
    return field;
  });
  return {
    ...size,
    fields,
    pointBytes: offset,
    encoding: data[1],
    body: file.bytes.subarray(data.index + data[0].length),
  };
}
