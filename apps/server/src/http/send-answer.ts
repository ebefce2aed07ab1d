import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { sumOf } from '@depthcut/core/internal';
import type { Piece } from '../work/order';
import type { Place } from './place';
import { slicesOf } from './slices';

/** A multiple of three, so that the base64 of the slices joins up. */
const SLICE_BYTES = 3 * 2 ** 15;

function lengthOf({ bytes: { length }, inBase64 }: Piece): number {
  return inBase64 ? 4 * Math.ceil(length / 3) : length;
}

/** A slice at a time, as the caller takes them. One that stalls is cut off. */
export async function sendAnswer(
  response: ServerResponse,
  place: Place,
  headers: OutgoingHttpHeaders,
  pieces: readonly Piece[],
): Promise<void> {
  place.keep(pieces.map(({ bytes }) => bytes));
  response.writeHead(200, { ...headers, 'content-length': sumOf(pieces, (piece) => lengthOf(piece)) });
  try {
    await place.attend(async (moved) => {
      for (const { bytes, inBase64 } of pieces) {
        for (const slice of slicesOf(bytes, SLICE_BYTES)) {
          await new Promise((resolve) => response.write(inBase64 ? slice.toString('base64') : slice, resolve));
          moved();
        }
      }
    });
    // Only now: a server that closes takes a response that has ended for one that has been sent.
    response.end();
  } catch {
    place.socket.destroy();
  }
}
