import type { LabelledFrame, Random, Truth } from '@depthcut/core/internal';
import { reframe } from './reframe';
import { scaleDepth } from './sensor';

/** The middle of one of the objects, as shares of the frame's sides. Small things are as likely as walls. */
function placeOfObject({ width, height, objects, objectCount }: Truth, random: Random): [x: number, y: number] {
  const chosen = objectCount > 0 ? 1 + random.below(objectCount) : 0;
  let [x, y, count] = [0, 0, 0];
  for (let pixel = 0; pixel < objects.length; pixel++) {
    if (objects[pixel] !== chosen) continue;
    x += pixel % width;
    y += Math.floor(pixel / width);
    count++;
  }
  return [x / count / width, y / count / height];
}

/**
 * The surroundings of one object, as a camera with the same lens would see them from `nearness` times as far. Widths
 * and heights stay true and depths shrink, so level surfaces look as if seen more from above, as they are from near by.
 */
export function closeUp(original: LabelledFrame, nearness: number, random: Random): LabelledFrame {
  const [x, y] = placeOfObject(original.truth, random).map((middle) =>
    Math.min(1, Math.max(0, (middle - nearness / 2) / (1 - nearness))),
  );
  const { frame, truth } = reframe(original, { crop: nearness, position: [x, y] });
  const { width, height, fx, fy } = frame.camera;
  const camera = { width, height, fx: fx * nearness, fy: fy * nearness, cx: (width - 1) / 2, cy: (height - 1) / 2 };
  return { frame: { ...scaleDepth(frame, nearness), camera }, truth };
}
