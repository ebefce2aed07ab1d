import { get, whileBusy } from './store';
import { library } from './threads';

/** Long enough for any download to have started. */
const DOWNLOAD_MILLISECONDS = 60_000;

function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/** The config that the form shows, as `depthcut config` would print it. */
export async function exportConfig(): Promise<void> {
  const { session, recipes, side } = get();
  const plugins = (session.plugins ?? []).map(({ source }) => source);
  const { stringify } = await import('yaml');
  const config = { ...(plugins.length > 0 && { plugins }), ...recipes[side].config };
  download('config.yaml', new Blob([stringify(config, { aliasDuplicateObjects: false })]));
}

export async function exportModel(): Promise<void> {
  const address = get().trained?.address;
  if (address) download('model.safetensors', await (await fetch(address)).blob());
}

export async function exportDataset(): Promise<void> {
  const { place } = get();
  if (!place) return;
  const zip = await whileBusy('Packing the dataset', () => library.call((files) => files.zip(place)));
  download(`${place.name}.zip`, zip);
}
