import type { LabelMap } from '@depthcut/core/internal';
import type { Choice, Ladder } from '@depthcut/studio/internal/labelling';

export const TARGET_IOU = 0.8;

/** What a tool offers on one frame. */
export interface ClickTool {
  readonly outlines: LabelMap;
  ladderAt(superpixel: number): Ladder;
}

export interface Effort {
  readonly clicks: number;
  readonly wheelSteps: number;
  /** False if no click helps any more and the target has not been reached. */
  readonly reached: boolean;
}

/**
 * Outlines one object. The user points at the superpixel whose own change would raise the IoU most, turns the wheel to
 * the region there that raises it most, and clicks to add it, or to erase it if that superpixel was taken.
 */
export function outlineObject({ outlines, ladderAt }: ClickTool, objects: Int32Array, object: number): Effort {
  const [inside, outside] = [new Int32Array(outlines.count), new Int32Array(outlines.count)];
  for (let pixel = 0; pixel < objects.length; pixel++)
    (objects[pixel] === object ? inside : outside)[outlines.labels[pixel]]++;
  const taken = new Uint8Array(outlines.count);
  let [shared, union] = [0, inside.reduce((sum, pixels) => sum + pixels)];

  /** The intersection and the union once these superpixels are all taken (1) or all given up (0). */
  function after(superpixels: Iterable<number>, state: number): [number, number] {
    let [newShared, newUnion] = [shared, union];
    for (const superpixel of superpixels) {
      newShared += (state - taken[superpixel]) * inside[superpixel];
      newUnion += (state - taken[superpixel]) * outside[superpixel];
    }
    return [newShared, newUnion];
  }
  const iou = ([both, either]: [number, number]): number => both / either;

  let [clicks, wheelSteps] = [0, 0];
  for (; shared / union < TARGET_IOU; clicks++) {
    let [pointed, highest] = [-1, shared / union];
    for (let superpixel = 0; superpixel < taken.length; superpixel++) {
      const sign = taken[superpixel] ? -1 : 1;
      const changed = (shared + sign * inside[superpixel]) / (union + sign * outside[superpixel]);
      if (changed > highest) [pointed, highest] = [superpixel, changed];
    }
    if (pointed < 0) return { clicks, wheelSteps, reached: false };
    const state = 1 - taken[pointed];
    const { choices, best } = ladderAt(pointed);
    const worth = ({ superpixels }: Choice): number => iou(after(superpixels, state));
    const most = Math.max(...choices.map(worth));
    // Any region that finishes the object will do, and the nearest takes the fewest steps.
    const good = choices.flatMap((choice, position) => (worth(choice) >= Math.min(most, TARGET_IOU) ? position : []));
    const [position] = good.sort((first, second) => Math.abs(first - best) - Math.abs(second - best));
    wheelSteps += Math.abs(position - best);
    [shared, union] = after(choices[position].superpixels, state);
    for (const superpixel of choices[position].superpixels) taken[superpixel] = state;
  }
  return { clicks, wheelSteps, reached: true };
}
