// A model file is safetensors: tensors named `PATH/NAME`, and the rest as JSON in the metadata.
import { mapValues } from '../collections';
import { digest } from '../digest';
import { InputError } from '../errors';
import { nestTensors, tensorsUnder } from '../stage/learning';
import { toFittedStage, type FittedStage, type Model } from './model';
import { decodeTensors, encodeTensors, type TensorFile } from './safetensors';

const VERSION = '1';
const FORMAT = 'depthcut';

type Manifest = Omit<Model, 'name' | 'fitted'> & { readonly digests: Record<string, string> };

export async function encodeModel({
  config,
  classes,
  stages,
  training,
  assets,
  fitted,
}: Model): Promise<Uint8Array<ArrayBuffer>> {
  const tensors = nestTensors(mapValues(fitted, ({ weights }) => weights));
  const digests = mapValues(fitted, (stage) => stage.digest);
  const manifest = JSON.stringify({ config, classes, stages, training, assets, digests } satisfies Manifest);
  const checksum = await digest(manifest);
  return encodeTensors({ metadata: { format: FORMAT, version: VERSION, manifest, checksum }, tensors });
}

/** `name` is what messages call the file. */
export async function decodeModel(bytes: Uint8Array, name: string): Promise<Model> {
  try {
    return { name, ...(await readContents(decodeTensors(bytes))) };
  } catch (error) {
    throw error instanceof SyntaxError ? new InputError(`${name} cannot be used as a model: ${error.message}.`) : error;
  }
}

async function readContents({ metadata, tensors }: TensorFile): Promise<Model> {
  if (metadata.format !== FORMAT) throw new SyntaxError('it holds the weights of another program');
  if (metadata.version !== VERSION) {
    throw new SyntaxError(`it has format version ${metadata.version}, which needs a later depthcut`);
  }
  if ((await digest(metadata.manifest ?? '')) !== metadata.checksum) throw new SyntaxError('its header is damaged');

  const { digests, ...rest } = JSON.parse(metadata.manifest) as Manifest;
  const fitted: Record<string, FittedStage> = {};
  for (const [path, expected] of Object.entries(digests)) {
    fitted[path] = await toFittedStage(tensorsUnder(tensors, path));
    if (fitted[path].digest !== expected) throw new SyntaxError(`its weights for "${path}" are damaged`);
  }
  return { ...rest, fitted };
}
