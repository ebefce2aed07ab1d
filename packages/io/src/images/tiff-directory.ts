import { viewOf } from '../input-file';

const TAGS = {
  width: 256,
  height: 257,
  bits: 258,
  photometric: 262,
  channels: 277,
  planar: 284,
  predictor: 317,
  tileWidth: 322,
  format: 339,
};
type Tag = keyof typeof TAGS;
const [SHORT, LONG] = [3, 4];

/** The first image's tags. One that is absent reads as 1, and is not written. */
export function firstDirectory(bytes: Uint8Array): {
  little: boolean;
  get: (tag: Tag) => number;
  set: (values: Partial<Record<Tag, number>>) => void;
} {
  const view = viewOf(bytes);
  const little = bytes[0] === 'I'.charCodeAt(0);
  // BigTIFF's counts and offsets have eight bytes.
  const word = view.getUint16(2, little) === 43 ? 8 : 4;
  const wordAt = (at: number): number =>
    word === 8 ? Number(view.getBigUint64(at, little)) : view.getUint32(at, little);
  const start = wordAt(word);
  const [count, first] = word === 8 ? [wordAt(start), start + 8] : [view.getUint16(start, little), start + 2];
  const entries = new Map<number, number>();
  for (let index = 0, at = first; index < count; index++, at += 4 + 2 * word)
    entries.set(view.getUint16(at, little), at);
  const locate = (entry: number): { at: number; isShort: boolean; length: number } => {
    const [isShort, length] = [view.getUint16(entry + 2, little) === SHORT, wordAt(entry + 4)];
    return { at: isShort && 2 * length > word ? wordAt(entry + 4 + word) : entry + 4 + word, isShort, length };
  };
  return {
    little,
    get(tag) {
      const entry = entries.get(TAGS[tag]);
      if (entry === undefined) return 1;
      const { at, isShort } = locate(entry);
      return isShort ? view.getUint16(at, little) : view.getUint32(at, little);
    },
    set(values) {
      for (const [tag, value] of Object.entries(values)) {
        const entry = entries.get(TAGS[tag as Tag]);
        if (entry === undefined) continue;
        const { at, length } = locate(entry);
        if (length === 1) view.setUint16(entry + 2, LONG, little);
        if (length === 1) view.setUint32(at, value, little);
        else for (let index = 0; index < length; index++) view.setUint16(at + 2 * index, value, little);
      }
    },
  };
}
