// From a decision per superpixel to the result at the frame's size. Every built-in resolver ends here.
import type { ClassList, DetectedObject, Frame, LabelMap, Labelling, Room, Vector3, View } from '@depthcut/core';
import { uprightBox, vectorToFrame } from '@depthcut/geometry';

export interface FoundObject {
  /** Its position in the class list. */
  readonly column: number;
  readonly score: number;
  /** No superpixel is in two objects. */
  readonly superpixels: readonly number[];
}

export interface Decision {
  /** Each superpixel's position in the class list, or −1 for no class. */
  readonly columns: Int32Array;
  readonly confidence: Float32Array;
  readonly objects: readonly FoundObject[];
}

export interface Canvas {
  readonly frame: Frame;
  readonly view: View;
  readonly outlines: LabelMap;
  /** Without it, objects have no box. */
  readonly room?: Room;
}

/** A stretch of one row: its first pixel and the one after its last. */
type Runs = number[];

const MAX_OBJECTS = 65_535;
/** About how many of an object's pixels its box is fitted to. */
const BOX_POINTS = 2048;

export function toLabelling(
  decision: Decision,
  { frame, view, outlines, room }: Canvas,
  classes: ClassList,
): Labelling {
  const { width, height } = outlines;
  const found = decision.objects.toSorted((a, b) => b.score - a.score).slice(0, MAX_OBJECTS);
  const ownerOf = new Int32Array(outlines.count).fill(-1);
  found.forEach(({ superpixels }, index) => superpixels.forEach((superpixel) => (ownerOf[superpixel] = index)));
  const idOf = Uint16Array.from(decision.columns, (column) => classes[column]?.id ?? 0);

  const labels = new Uint16Array(width * height);
  const confidence = new Float32Array(width * height);
  const runs = found.map((): Runs => []);
  for (let pixel = 0, rowEnd = width; pixel < labels.length; rowEnd += pixel === rowEnd ? width : 0) {
    const first = pixel;
    const superpixel = outlines.labels[first];
    for (; pixel < rowEnd && outlines.labels[pixel] === superpixel; pixel++) {
      labels[pixel] = idOf[superpixel];
      confidence[pixel] = decision.confidence[superpixel];
    }
    if (ownerOf[superpixel] >= 0) addRun(runs[ownerOf[superpixel]], first, pixel, width);
  }

  const up = room && vectorToFrame(view, room.axes[1]);
  const instances = new Uint16Array(width * height);
  const objects: DetectedObject[] = [];
  found.forEach(({ column, score }, index) => {
    if (runs[index].length === 0) return;
    const id = objects.length + 1;
    for (let at = 0; at < runs[index].length; at += 2) instances.fill(id, runs[index][at], runs[index][at + 1]);
    objects.push({
      id,
      classId: classes[column].id,
      className: classes[column].name,
      score,
      ...measure(runs[index], frame, up),
    });
  });
  return { width, height, labels, confidence, instances, objects };
}

function addRun(runs: Runs, first: number, end: number, width: number): void {
  if (runs[runs.length - 1] === first && first % width !== 0) runs[runs.length - 1] = end;
  else runs.push(first, end);
}

function measure(runs: Runs, frame: Frame, up?: Vector3): Pick<DetectedObject, 'area' | 'bounds' | 'box'> {
  const { width } = frame;
  let [area, left, right] = [0, width, 0];
  for (let at = 0; at < runs.length; at += 2) {
    const length = runs[at + 1] - runs[at];
    area += length;
    left = Math.min(left, runs[at] % width);
    right = Math.max(right, (runs[at] % width) + length);
  }
  const [top, last] = [Math.floor(runs[0] / width), Math.floor(runs[runs.length - 2] / width)];
  const box = up ? uprightBox(measuredPoints(runs, frame, Math.ceil(area / BOX_POINTS)), up) : null;
  return { area, bounds: [left, top, right - left, last - top + 1], box };
}

/** Every `step`-th of the measured pixels, as x, y, z in the frame's camera. */
function measuredPoints(runs: Runs, { width, depth, camera }: Frame, step: number): Float32Array {
  const points: number[] = [];
  let wait = 0;
  for (let at = 0; depth && at < runs.length; at += 2) {
    for (let pixel = runs[at]; pixel < runs[at + 1]; pixel++) {
      const z = depth[pixel];
      if (z === 0 || wait-- > 0) continue;
      wait = step - 1;
      points.push(
        (((pixel % width) - camera.cx) * z) / camera.fx,
        ((Math.floor(pixel / width) - camera.cy) * z) / camera.fy,
        z,
      );
    }
  }
  return new Float32Array(points);
}
