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
const BOX_POINTS = 512;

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

  const runs = found.map((): Runs => []);
  const { labels, confidence } = paintPixels(outlines, idOf, decision.confidence, ownerOf, runs);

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

/** Gives each pixel its superpixel's id and confidence, and adds the runs of each owner to `runs`. */
function paintPixels(
  { width, labels: superpixels }: LabelMap,
  idOf: Uint16Array,
  confidenceOf: Float32Array,
  ownerOf: Int32Array,
  runs: Runs[],
): Pick<Labelling, 'labels' | 'confidence'> {
  const labels = new Uint16Array(superpixels.length);
  const confidence = new Float32Array(superpixels.length);
  for (let pixel = 0; pixel < labels.length;) {
    for (const rowEnd = pixel + width; pixel < rowEnd;) {
      const first = pixel;
      const owner = ownerOf[superpixels[first]];
      while (pixel < rowEnd && ownerOf[superpixels[pixel]] === owner) {
        const superpixel = superpixels[pixel];
        const id = idOf[superpixel];
        const certainty = confidenceOf[superpixel];
        do {
          labels[pixel] = id;
          confidence[pixel] = certainty;
        } while (++pixel < rowEnd && superpixels[pixel] === superpixel);
      }
      if (owner >= 0) runs[owner].push(first, pixel);
    }
  }
  return { labels, confidence };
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

/** Measured pixels about `step` apart, as x, y, z in the frame's camera. */
function measuredPoints(runs: Runs, { width, depth, camera }: Frame, step: number): Float32Array {
  const points: number[] = [];
  let skip = 0;
  for (let at = 0; depth && at < runs.length; at += 2) {
    const y = Math.floor(runs[at] / width);
    let pixel = runs[at] + skip;
    for (; pixel < runs[at + 1]; pixel += depth[pixel] > 0 ? step : 1) {
      const z = depth[pixel];
      if (z > 0) points.push(((pixel - y * width - camera.cx) * z) / camera.fx, ((y - camera.cy) * z) / camera.fy, z);
    }
    skip = pixel - runs[at + 1];
  }
  return new Float32Array(points);
}
