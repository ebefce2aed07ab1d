import type { Size } from '@depthcut/core/internal';
import type { ClassTable } from '@depthcut/io/internal';
import { openDB, type DBSchema } from 'idb';
import type { Patch } from '../labelling/internal';
import type { FrameEntry } from './layout';

export interface LabelChange {
  readonly frame: FrameEntry;
  readonly size: Size;
  readonly patch: Patch;
}

export type Change = LabelChange | { readonly table: ClassTable };

interface Schema extends DBSchema {
  /** The datasets that live in the browser, file by file. */
  files: { key: [dataset: string, path: string]; value: Uint8Array };
  /** Changes that have not reached their dataset's files yet, oldest first. */
  journal: { key: number; value: Change & { readonly dataset: string }; indexes: { dataset: string } };
  /** The model file last trained on each dataset. */
  models: { key: string; value: Uint8Array };
}

export const database = openDB<Schema>('depthcut-studio', 1, {
  upgrade(created) {
    created.createObjectStore('files');
    created.createObjectStore('journal', { autoIncrement: true }).createIndex('dataset', 'dataset');
    created.createObjectStore('models');
  },
});

/** Puts a change on disk at once, so that it outlives a reload, a crash or a stopped server. */
export async function recordChange(dataset: string, change: Change): Promise<void> {
  const transaction = (await database).transaction('journal', 'readwrite', { durability: 'strict' });
  const adding = transaction.store.add({ ...change, dataset });
  transaction.commit();
  await Promise.all([adding, transaction.done]);
}

export async function pendingChanges(dataset: string): Promise<{ keys: number[]; changes: Change[] }> {
  const index = (await database).transaction('journal').store.index('dataset');
  const [keys, changes] = await Promise.all([index.getAllKeys(dataset), index.getAll(dataset)]);
  return { keys, changes };
}

export async function forgetChanges(keys: readonly number[]): Promise<void> {
  const { store, done } = (await database).transaction('journal', 'readwrite');
  await Promise.all([...keys.map((key) => store.delete(key)), done]);
}
