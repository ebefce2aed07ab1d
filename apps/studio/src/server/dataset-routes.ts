import { basename, join } from 'node:path';
import { InputError } from '@depthcut/core';
import { CLASSES_FILE } from '@depthcut/io/internal';
import { openDataset, readClasses } from '@depthcut/io/node';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Session } from '../session';
import { DatasetFolder } from './dataset-folder';

const BYTES = 'application/octet-stream';
const LARGEST_FILE = 2 ** 30;

interface FileRoute {
  Params: { '*': string };
  Body: Buffer;
}

/** Lists the folder's files at `/dataset`, and reads and writes each below that. The folder may be empty. */
export async function shareDataset(server: FastifyInstance, path: string): Promise<Session['folder']> {
  const folder = new DatasetFolder(path);
  // These throw for what no command would accept, such as two files with one name.
  const files = folder.list();
  if (files.some((file) => file.startsWith('color/'))) await openDataset(path);
  if (files.includes(CLASSES_FILE)) await readClasses(join(path, CLASSES_FILE));

  server.removeAllContentTypeParsers();
  server.addContentTypeParser(BYTES, { parseAs: 'buffer', bodyLimit: LARGEST_FILE }, (_, body, done) =>
    done(null, body),
  );
  // A page that was left open may be one of an earlier server, on another folder.
  const sameFolder = {
    preHandler({ query }: FastifyRequest, _: unknown, done: (error?: Error) => void): void {
      const { folder: meant = folder.root } = query as { folder?: string };
      done(meant === folder.root ? undefined : new InputError(`The server now shares ${folder.root}, not ${meant}.`));
    },
  };
  server.get('/dataset', sameFolder, () => folder.list());
  server.get<FileRoute>('/dataset/*', sameFolder, async ({ params }, reply) => {
    const bytes = await folder.read(params['*']);
    // Most frames have no labels yet, so a missing file is no error.
    return bytes ? reply.type(BYTES).send(bytes) : reply.code(204).send();
  });
  server.put<FileRoute>('/dataset/*', sameFolder, ({ params, body }, reply) => {
    folder.write(params['*'], body);
    return reply.code(204).send();
  });
  return { path: folder.root, name: basename(folder.root) };
}
