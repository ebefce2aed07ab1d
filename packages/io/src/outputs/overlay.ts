import type { ClassList, LabelMap, Labelling, Size } from '@depthcut/core/internal';
import { withArena, type Address } from '@depthcut/kernels/internal';
import { toRgb } from '../dataset/palette';
import type { RgbImage } from '../images/raster';
import { kernels } from '../kernels';
import { drawLegend } from './legend';

const OBJECT_OUTLINE = '#ffffff';
const SUPERPIXEL_OUTLINE = '#ffeb3c';

/** The image tinted by class, with the objects outlined and a legend of the classes seen, largest first. */
export function drawOverlay(
  { width, height, color }: RgbImage,
  { labels, instances }: Pick<Labelling, 'labels'> & Partial<Pick<Labelling, 'instances'>>,
  classes: ClassList,
): RgbImage {
  const tints = new Int32Array(1 + classes.reduce((last, { id }) => Math.max(last, id), 0)).fill(-1);
  for (const info of classes) tints[info.id] = packColor(info.color);
  return withArena((arena) => {
    const [canvas, counts] = [arena.put(color), arena.zeros(tints.length)];
    kernels().tintByLabel(canvas, arena.put(labels), labels.length, arena.put(tints), tints.length, counts);
    if (instances) outline(canvas, instances, { width, height }, OBJECT_OUTLINE);
    const overlay = { width, height, color: arena.take(Uint8Array, canvas, color.length) };
    const pixels = arena.take(Int32Array, counts, tints.length);
    drawLegend(
      overlay,
      classes.filter(({ id }) => pixels[id] > 0).sort((first, second) => pixels[second.id] - pixels[first.id]),
    );
    return overlay;
  });
}

/** The image with its superpixels outlined. `map` is at the image's size. */
export function drawSuperpixels({ width, height, color }: RgbImage, map: LabelMap): RgbImage {
  return withArena((arena) => {
    const canvas = arena.put(color);
    outline(canvas, map.labels, map, SUPERPIXEL_OUTLINE);
    return { width, height, color: arena.take(Uint8Array, canvas, color.length) };
  });
}

function outline(canvas: Address, ids: Uint16Array | Int32Array, { width, height }: Size, color: string): void {
  withArena((arena) =>
    kernels().outlineIds(canvas, arena.put(ids), ids.BYTES_PER_ELEMENT, width, height, packColor(color)),
  );
}

/** Red in the lowest byte, as it lies in memory. */
function packColor(color: string): number {
  const [red, green, blue] = toRgb(color);
  return red | (green << 8) | (blue << 16);
}
