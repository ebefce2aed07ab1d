import { once, someOf } from '@depthcut/core/internal';
import { fileError, type InputFile } from '../../input-file';
import type { ExrChannel, ExrPart } from './exr-header';

/** The channels of a part whose names agree up to the last dot. */
interface Layer {
  readonly name: string;
  readonly part: ExrPart;
  readonly channels: ExrChannel[];
}

const suffixOf = ({ name }: ExrChannel): string => name.slice(name.lastIndexOf('.') + 1).toUpperCase();
const having = (layer: Layer, ...suffixes: string[]): ExrChannel[] =>
  suffixes.flatMap((suffix) => layer.channels.filter((channel) => suffixOf(channel) === suffix));

/** One channel, or red, green, blue and any alpha, among which the values tell. */
function wholeLayer(layer: Layer): ExrChannel[] {
  const visible = layer.channels.filter((channel) => suffixOf(channel) !== 'A');
  if (visible.length === 1) return visible;
  return having(layer, 'R', 'G', 'B').length === 3 ? having(layer, 'R', 'G', 'B', 'A') : having(layer, 'Z');
}

/** Where depth is looked for, in this order. */
const PLACES: readonly ((layer: Layer, count: number) => ExrChannel[])[] = [
  // Blender's `ViewLayer.Depth` and Unreal's `…_WorldDepth`. Blender's `Denoising Depth` is smoothed.
  (layer) => (/(?<!denoising.)(depth|(^|\.)z)$/i.test(layer.name) ? wholeLayer(layer) : []),
  // A Z beside an X in a named layer is a normal's, a position's or a motion's.
  (layer) => (layer.name && having(layer, 'X').length > 0 ? [] : having(layer, 'DEPTH', 'Z').slice(0, 1)),
  (layer, count) => (count === 1 && having(layer, 'X').length === 0 ? wholeLayer(layer) : []),
];

export function findDepth(file: InputFile, parts: readonly ExrPart[]): Pick<Layer, 'part' | 'channels'> {
  const layers = parts.flatMap((part) => {
    const byName = new Map<string, Layer>();
    for (const channel of part.channels) {
      const name = channel.name.slice(0, Math.max(0, channel.name.lastIndexOf('.'))) || part.name;
      once(byName, name, () => ({ name, part, channels: [] })).channels.push(channel);
    }
    return [...byName.values()];
  });
  for (const channelsIn of PLACES) {
    const found = layers
      .map((layer) => ({ ...layer, channels: channelsIn(layer, layers.length) }))
      .filter(({ channels }) => channels.length > 0);
    if (found.length === 1) return found[0];
    const names = found.map(({ name }) => name);
    if (found.length > 1)
      throw fileError(file, `holds several depth layers (${someOf(names, 5)}). Save only that of the colour image.`);
  }
  const names = parts.flatMap(({ channels }) => channels.map(({ name }) => name));
  throw fileError(file, `has the channels ${names.slice(0, 12).join(', ')}; none is named Z or depth.`);
}
