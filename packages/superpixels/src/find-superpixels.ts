import { checkFrame, ConfigError, InputError, type Camera, type Frame, type LabelMap } from '@depthcut/core/internal';
import { assumedCamera, createDepth, createView, estimateNormals } from '@depthcut/geometry/internal';
import * as z from 'zod';
import { segmentsOf } from './partition';
import { slic, slicOptions } from './slic';

/** A frame whose camera may be unknown. */
export type Picture = Omit<Frame, 'camera'> & { readonly camera?: Camera };

function checkLength(name: string, { length }: ArrayLike<number>, perPixel: number, { width, height }: Picture): void {
  if (length === perPixel * width * height && length > 0) return;
  throw new InputError(
    `The ${name} has ${length} values, but a ${width}×${height} picture needs ${perPixel} for each pixel.`,
  );
}

/** SLIC superpixels at the picture's size, in one call: from colour, and from depth too if there is any. */
export function findSuperpixels(picture: Picture, options: z.input<typeof slicOptions> = {}): LabelMap {
  checkLength('colour', picture.color, 3, picture);
  if (picture.depth) checkLength('depth', picture.depth, 1, picture);
  const settings = slicOptions.safeParse(options);
  if (!settings.success) throw new ConfigError(z.prettifyError(settings.error));
  const frame = checkFrame({ ...picture, camera: picture.camera ?? assumedCamera(picture) });
  const view = createView(frame);
  const depth = frame.depth && createDepth(frame.depth, frame, view).z;
  const partition = slic(
    { ...view, z: depth, normals: depth && estimateNormals(depth, view.camera).fine },
    settings.data,
  );
  return segmentsOf({ partition, view, frame });
}
