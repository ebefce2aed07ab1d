import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { encodeModel, InputError, messageOf, type Model } from '@depthcut/core/internal';
import { checkWritable } from '@depthcut/io/internal/node';
import { loadModel } from '@depthcut/presets';

/** Makes sure, before any training, that a model can go there and will replace nothing but an earlier model. */
export async function prepareModelOutput(path: string, overwrite = false): Promise<void> {
  checkWritable(dirname(path));
  mkdirSync(dirname(path), { recursive: true });
  if (!existsSync(path)) return;
  if (statSync(path).isDirectory()) throw new InputError(`${path}: is a folder. Give --out the model's file name.`);
  if (overwrite) return;
  await loadModel(path).catch(() => {
    throw new InputError(`${path}: is not a depthcut model, so it is kept. Choose another --out, or give --overwrite.`);
  });
}

/** Whole or not at all: an earlier model at `path` stays intact until the new one is on disk. Returns its bytes' count. */
export async function saveModel(path: string, model: Model): Promise<number> {
  const bytes = await encodeModel(model);
  const temporary = `${path}.${randomUUID()}.partial`;
  try {
    writeFileSync(temporary, bytes, { flush: true });
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw new InputError(`${path}: the model cannot be written there (${messageOf(error)}).`);
  }
  return bytes.length;
}
