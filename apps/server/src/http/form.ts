import { Busboy, type BusboyHeaders } from '@fastify/busboy';
import type { FastifyRequest } from 'fastify';
import { HttpError } from './errors';

export const FORM_TYPE = 'multipart/form-data';

/** More than a frame has. */
const MAX_PARTS = 8;

/** A form's parts as bytes, by name. The file names that they carry are never read. */
export function parseForm({ headers }: FastifyRequest, body: Buffer): Promise<Record<string, Buffer>> {
  return new Promise<Record<string, Buffer>>((resolve, reject) => {
    const parts = new Map<string, Buffer[]>();
    new Busboy({ headers: headers as BusboyHeaders, isPartAFile: () => true, limits: { parts: MAX_PARTS } })
      .on('file', (name, stream) => {
        if (parts.has(name)) reject(new Error(`it has two parts named "${name}"`));
        const chunks: Buffer[] = [];
        parts.set(name, chunks);
        stream.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', reject);
      })
      .on('partsLimit', () => reject(new Error('it has too many parts')))
      .on('error', reject)
      .on('finish', () =>
        resolve(Object.fromEntries([...parts].map(([name, chunks]) => [name, Buffer.concat(chunks)]))),
      )
      .end(body);
  }).catch((error: Error) => {
    throw new HttpError(400, `The form cannot be read: ${error.message}.`);
  });
}
