import { decodeModel, InputError, type Model } from '@depthcut/core';
import { platform } from '#host';

export const DEFAULT_MODEL = 'nyu40';

/** By the size of their backbone, which is fetched on first use. */
export const BACKBONE_MODELS = { small: 'nyu40-medium', base: 'nyu40-large' } as const;

/** Each address is written out, so that a bundler sees the file and ships it. */
export const SHIPPED_MODELS: Readonly<Record<string, () => URL>> = {
  nyu40: () => new URL('../models/nyu40.safetensors', import.meta.url),
  'nyu40-realtime': () => new URL('../models/nyu40-realtime.safetensors', import.meta.url),
  'nyu40-medium': () => new URL('../models/nyu40-medium.safetensors', import.meta.url),
  'nyu40-large': () => new URL('../models/nyu40-large.safetensors', import.meta.url),
  nyu13: () => new URL('../models/nyu13.safetensors', import.meta.url),
};

/** Opens a shipped model by its name, or a model file. */
export async function loadModel(nameOrFile: string): Promise<Model> {
  const bytes = await platform.read(
    Object.hasOwn(SHIPPED_MODELS, nameOrFile) ? SHIPPED_MODELS[nameOrFile]() : nameOrFile,
  );
  if (bytes) return decodeModel(bytes, nameOrFile);
  const shipped = Object.keys(SHIPPED_MODELS).join(', ');
  throw new InputError(`There is no model file ${nameOrFile}, and no shipped model of that name (${shipped}).`);
}
