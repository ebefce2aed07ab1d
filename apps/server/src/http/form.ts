import { once } from 'node:events';
import type { IncomingHttpHeaders } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { joinArrays } from '@depthcut/core/internal';
import { Busboy, type BusboyHeaders } from '@fastify/busboy';
import type { FastifyRequest } from 'fastify';
import { HttpError, sizeError } from './errors';
import type { Place } from './place';
import { slicesOf } from './slices';

export const FORM_TYPE = 'multipart/form-data';

/** More than a frame has. */
const MAX_PARTS = 8;
/** The parser gets the body by slices, so that it can be stopped in one that has a million parts. */
const SLICE_BYTES = 2 ** 16;

/** Into one block: a list of its chunks would take a hundred times as much, were each of one byte. */
async function readBody({ headers, raw }: FastifyRequest, place: Place, maxBytes: number): Promise<Buffer> {
  const body = Buffer.allocUnsafeSlow(Number(headers['content-length'] ?? maxBytes));
  place.keep([body]);
  let length = 0;
  await place.attend(
    (moved) =>
      new Promise((resolve, reject) => {
        raw.once('end', resolve).on('data', (chunk: Buffer) => {
          moved();
          if (length + chunk.length > body.length) reject(sizeError(maxBytes));
          else length += chunk.copy(body, length);
        });
      }),
  );
  return body.subarray(0, length);
}

async function splitParts(headers: IncomingHttpHeaders, body: Buffer): Promise<Record<string, Uint8Array>> {
  const parts = new Map<string, Buffer[]>();
  const parser = new Busboy({
    headers: headers as BusboyHeaders,
    isPartAFile: () => true,
    limits: { parts: MAX_PARTS },
  });
  const refuse = (error: Error): void => void parser.destroy(error);
  parser
    .on('file', (name, stream) => {
      if (parts.has(name)) refuse(new Error(`it has two parts named "${name}"`));
      const chunks: Buffer[] = [];
      parts.set(name, chunks);
      stream.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', refuse);
    })
    .on('partsLimit', () => refuse(new Error('it has too many parts')))
    .on('error', () => undefined);
  await Promise.all([pipeline(Readable.from(slicesOf(body, SLICE_BYTES)), parser), once(parser, 'finish')]);
  return Object.fromEntries([...parts].map(([name, chunks]) => [name, joinArrays(Uint8Array, chunks)]));
}

/** A form's parts as bytes, by name, which the place keeps. The file names that they carry are never read. */
export async function readForm(
  request: FastifyRequest,
  place: Place,
  maxBytes: number,
): Promise<Record<string, Uint8Array>> {
  const body = await readBody(request, place, maxBytes);
  const parts = await splitParts(request.headers, body).catch((error: Error) => {
    throw new HttpError(400, `The form cannot be read: ${error.message}.`);
  });
  place.keep(Object.values(parts));
  return parts;
}
