import { InputError } from '@depthcut/core';
import { Layout, type InputFile, type OutputFile } from '@depthcut/io/internal';
import { database, forgetChanges, pendingChanges } from './database';

/** Where a dataset is kept. Plain data, so it can be sent to a worker. */
export interface Place {
  /** A served folder's path, or else the name. */
  readonly id: string;
  readonly name: string;
  /** Of the local server's folder. Absent for a dataset in the browser. */
  readonly address?: string;
}

export interface Folder {
  list(): Promise<string[]>;
  /** Undefined if there is no such file. */
  read(path: string): Promise<Uint8Array | undefined>;
  /** In order, and each file whole or not at all. */
  write(files: readonly OutputFile[]): Promise<void>;
}

export function openFolder({ id, address }: Place): Folder {
  return address === undefined ? browserFolder(id) : servedFolder(address, id);
}

export async function requireFile(folder: Folder, path: string): Promise<InputFile> {
  const bytes = await folder.read(path);
  if (!bytes) throw new InputError(`${path}: there is no such file.`);
  return { name: path, bytes };
}

/** A folder's files as they are now, or the given ones. Throws if two share a name. */
export async function layoutOf(folder: Folder, given?: readonly string[]): Promise<Layout> {
  const paths = given ?? (await folder.list());
  const list = (part: string): string[] =>
    part ? paths.flatMap((path) => (path.startsWith(`${part}/`) ? path.slice(part.length + 1) : [])) : [...paths];
  const layout = new Layout({
    prefix: '',
    list,
    read: (path) => requireFile(folder, path),
    write: (files) => folder.write(files),
  });
  if (layout.problems.length > 0) throw new InputError(layout.problems[0]);
  return layout;
}

/** The id goes with each request, since a page left open may find another folder's server on its port. */
function servedFolder(address: string, id: string): Folder {
  async function request(path: string, init?: RequestInit): Promise<Response> {
    const url = `${address}${path.split('/').map(encodeURIComponent).join('/')}?folder=${encodeURIComponent(id)}`;
    const response = await fetch(url, init).catch(() => {
      throw new InputError('The studio\'s server does not answer. Start "depthcut studio" on this folder again.');
    });
    if (!response.ok) throw new InputError(await response.text());
    return response;
  }
  return {
    list: async () => (await request('')).json() as Promise<string[]>,
    async read(path) {
      const response = await request(`/${path}`);
      return response.status === 204 ? undefined : new Uint8Array(await response.arrayBuffer());
    },
    async write(files) {
      const headers = { 'content-type': 'application/octet-stream' };
      for (const { path, bytes } of files)
        await request(`/${path}`, { method: 'PUT', headers, body: bytes as BodyInit });
    },
  };
}

/** An array sorts after every string. */
const filesOf = (dataset: string): IDBKeyRange => IDBKeyRange.bound([dataset], [dataset, []]);

function browserFolder(dataset: string): Folder {
  return {
    list: async () => (await (await database).getAllKeys('files', filesOf(dataset))).map(([, path]) => path),
    read: async (path) => (await database).get('files', [dataset, path]),
    async write(files) {
      const { store, done } = (await database).transaction('files', 'readwrite', { durability: 'strict' });
      await Promise.all([...files.map(({ path, bytes }) => store.put(bytes, [dataset, path])), done]);
    },
  };
}

export function browserPlace(name: string): Place {
  return { id: name, name };
}

export async function browserPlaces(): Promise<Place[]> {
  const keys = await (await database).getAllKeys('files');
  return [...new Set(keys.map(([dataset]) => dataset))].map(browserPlace);
}

export async function deleteFromBrowser({ id }: Place): Promise<void> {
  await forgetChanges((await pendingChanges(id)).keys);
  await (await database).delete('files', filesOf(id));
  await (await database).delete('models', id);
}
