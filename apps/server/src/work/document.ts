import { encodeText } from '@depthcut/io/internal';
import { JSON_TYPE, mediaTypeOf } from '../exports';
import type { Piece } from './order';

function text(content: string): Piece {
  return { bytes: encodeText(content) };
}

/** A JSON object with these facts and a key for each file. It is never made as one string, which could take 500 MB. */
export function documentPieces(facts: object, files: Readonly<Record<string, Uint8Array>>): Piece[] {
  const members = Object.entries(files).flatMap(([name, bytes]) =>
    mediaTypeOf(name) === JSON_TYPE
      ? [text(`,"${name}":`), { bytes }]
      : [text(`,"${name}":"`), { bytes, inBase64: true }, text('"')],
  );
  return [text(JSON.stringify(facts).slice(0, -1)), ...members, text('}')];
}
