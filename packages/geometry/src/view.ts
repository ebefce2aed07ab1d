import type { Camera, Frame, Plane, Size, View } from '@depthcut/core/internal';
import { withArena } from '@depthcut/kernels';
import * as z from 'zod';
import { whiteBorder } from './border';
import { kernels } from './kernels';
import { rgbToLab } from './lab';
import { resampleColor, resizeCamera, takeResampled } from './resample';
import { triple } from './triple';
import { turnCamera, turnImage, turnSize, turnsToUpright } from './turn';
import { DEGREE } from './vector';

export const viewOptions = z.strictObject({
  focalLength: z
    .number()
    .min(16)
    .max(8192)
    .default(259.4)
    .describe(
      "The view's focal length in pixels, which sets its angular resolution. The default halves a Kinect frame.",
    ),
  minFieldOfView: z
    .number()
    .min(0)
    .max(120)
    .default(35)
    .describe(
      'A frame that spans fewer degrees, as from a long lens, gets the view of one that spans this many, as far as it has the pixels.',
    ),
  maxEnlargement: z.number().min(1).max(8).default(2).describe('A coarse frame is enlarged at most this many times.'),
  maxPixels: z
    .int()
    .min(1024)
    .max(4_194_304)
    .default(196_608)
    .describe('A view that would have more pixels, as from a very wide lens, is made coarser.'),
  ground: z
    .enum(['auto', 'floor'])
    .default('auto')
    .describe('Where heights start: `auto` takes the table that the camera looks down at, if there is one.'),
});

export type ViewOptions = z.output<typeof viewOptions>;

/** Before any turn. */
function viewSize({ width, height, fx, fy }: Camera, options: ViewOptions): Size {
  const { focalLength, minFieldOfView, maxEnlargement, maxPixels } = options;
  const zoom = (2 * Math.tan((minFieldOfView * DEGREE) / 2)) / Math.max(width / fx, height / fy);
  const focal = Math.min(
    Math.max(focalLength, Math.min(zoom * focalLength, fx, fy)),
    maxEnlargement * Math.min(fx, fy),
    Math.sqrt((maxPixels * fx * fy) / (width * height)),
  );
  return {
    width: Math.max(1, Math.round((width * focal) / fx)),
    height: Math.max(1, Math.round((height * focal) / fy)),
  };
}

/** The whole frame at a fixed angular resolution, set upright if the camera's `up` says that it is not. */
export function createView(frame: Frame, options: ViewOptions = viewOptions.parse({})): View {
  const size = viewSize(frame.camera, options);
  const turns = turnsToUpright(frame.camera.up ?? frame.camera.roughUp);
  const stored = resampleColor(frame, size, whiteBorder(frame));
  const rgb = triple((channel) => turnImage(stored[channel], size, turns));
  const camera = turnCamera(resizeCamera(frame.camera, size), turns);
  return { ...turnSize(size, turns), camera, turns, ground: options.ground, rgb, lab: rgbToLab(rgb) };
}

/** Luma at twice the view's width and height. */
export function createDetail(frame: Frame, view: View): Plane {
  const size = { width: 2 * view.width, height: 2 * view.height };
  const storedSize = turnSize(size, view.turns ?? 0);
  const stored = withArena((arena) => {
    const luma = arena.allocate(frame.width * frame.height);
    kernels().rgbToLuma(arena.put(frame.color), luma, frame.width * frame.height);
    return takeResampled(arena, luma, frame, storedSize, whiteBorder(frame));
  });
  return { ...size, values: turnImage(stored, storedSize, view.turns) };
}
