import { DEFAULT_MIN_SCORE, type Box3, type Vector3 } from '@depthcut/core/internal';
import { backProject, vectorToFrame } from '@depthcut/geometry';
import { toRgb } from '@depthcut/io/internal';
import type { Prediction } from '../labelling/internal';
import type { Visit } from './open-frames';

/** In metres, in the colour camera's frame. */
export interface Cloud {
  readonly positions: Float32Array;
  /** Three bytes a point: the photo tinted by class. */
  readonly colors: Uint8Array;
  readonly up: Vector3;
  /** The median distance, and the gap between neighbouring points there. */
  readonly distance: number;
  readonly spacing: number;
  readonly boxes: readonly (Box3 & { readonly color: string })[];
}

const MOST_POINTS = 400_000;
const TINT = 0.55;

export async function cloudOf({ run, frame, report }: Visit, { labels, classes, objects }: Prediction): Promise<Cloud> {
  const points = backProject(await run.get('measuredDepth'), frame.camera);
  const classOf = new Map(classes.map((info) => [info.id, { ...info, rgb: toRgb(info.color) }]));
  const step = Math.ceil(Math.sqrt(labels.length / MOST_POINTS));
  const pixels: number[] = [];
  for (let row = 0; row < frame.height; row += step) {
    for (let pixel = row * frame.width; pixel < (row + 1) * frame.width; pixel += step)
      if (points[2][pixel] > 0) pixels.push(pixel);
  }

  const [positions, colors] = [new Float32Array(3 * pixels.length), new Uint8Array(3 * pixels.length)];
  pixels.forEach((pixel, point) => {
    const tint = classOf.get(labels[pixel])?.rgb;
    for (let axis = 0; axis < 3; axis++) {
      const own = frame.color[3 * pixel + axis];
      positions[3 * point + axis] = points[axis][pixel];
      colors[3 * point + axis] = tint ? own + TINT * (tint[axis] - own) : own;
    }
  });
  const distance = report.depth?.median ?? 1;
  return {
    positions,
    colors,
    up: vectorToFrame(await run.get('view'), (await run.get('room')).axes[1]),
    distance,
    spacing: (step * distance) / frame.camera.fx,
    boxes: objects.flatMap(({ box, classId, score }) =>
      box && score >= DEFAULT_MIN_SCORE ? { ...box, color: classOf.get(classId)?.color ?? 'white' } : [],
    ),
  };
}
