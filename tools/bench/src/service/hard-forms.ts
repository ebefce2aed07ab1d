// The forms that cost the service most.
import { createRandom, type Size } from '@depthcut/core/internal';
import { encodeIds, encodeText } from '@depthcut/io/internal';
import { encodeColorPng } from '@depthcut/io/internal/node';
import { encodeForm, type Form } from './client';

/** The largest frame that is not large, and the largest of all. */
export const ORDINARY = { width: 2048, height: 1536 };
export const LARGEST = { width: 4096, height: 4096 };

/** Noise repeats after this many values, so that it packs into a small file. */
const PERIOD = 3 * 61;

/** A wide lens gives the largest view, and noise the longest masks. */
export async function frameForm(size: Size, look: 'flat' | 'noisy'): Promise<Form> {
  const { width, height } = size;
  const random = createRandom(1);
  const noise = Array.from({ length: PERIOD }, () => (look === 'flat' ? 128 : random.below(256)));
  const color = new Uint8Array(3 * width * height).map((_, at) => noise[at % PERIOD]);
  const millimetres = new Uint16Array(width * height).map((_, at) => 1000 + 8 * noise[at % PERIOD] + 3);
  const camera = { ...size, fx: width / 4, fy: width / 4, cx: width / 2, cy: height / 2 };
  return encodeForm({
    color: await encodeColorPng({ ...size, color }),
    depth: await encodeIds(millimetres, size),
    camera: encodeText(JSON.stringify(camera)),
  });
}

/** Of nearly this many bytes, none of which mean anything. */
export function junkForm(bytes: number): Promise<Form> {
  return encodeForm({ color: new Uint8Array(bytes - 1024) });
}

/** A request as it goes over the wire. */
export function wire(path: string, form?: Form, header = 'Accept: */*'): Buffer {
  const head = `${form ? 'POST' : 'GET'} ${path} HTTP/1.1\r\nHost: localhost\r\n${header}\r\n`;
  const body = form ? `Content-Type: ${form.type}\r\nContent-Length: ${form.bytes.length}\r\n` : '';
  return Buffer.concat([encodeText(`${head}${body}\r\n`), form?.bytes ?? new Uint8Array()]);
}
