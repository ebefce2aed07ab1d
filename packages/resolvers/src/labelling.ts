// From a decision per superpixel to the result at the frame's size. Every built-in resolver ends here.
import type {
  ClassList,
  DetectedObject,
  Frame,
  LabelMap,
  Labelling,
  Matrix,
  Room,
  View,
} from '@depthcut/core/internal';
import { ownSurface, uprightBox, vectorToFrame } from '@depthcut/geometry/internal';
import { measureRuns, weighByDepth, type Runs } from './runs';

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
  /** A row per superpixel and a column per class. */
  readonly probabilities?: Matrix;
}

export interface Canvas {
  readonly frame: Frame;
  readonly view: View;
  readonly outlines: LabelMap;
  /** Without it, objects have no box. */
  readonly room?: Room;
}

const MAX_OBJECTS = 65_535;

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
  const ranked = found
    .map(({ column, score }, index) => ({ column, score: weighByDepth(score, runs[index], frame), runs: runs[index] }))
    .filter((object) => object.runs.length > 0)
    .sort((a, b) => b.score - a.score);

  const up = room && vectorToFrame(view, room.axes[1]);
  const instances = new Uint16Array(width * height);
  const objects = ranked.map(({ column, score, runs: own }, index): DetectedObject => {
    const id = index + 1;
    for (let at = 0; at < own.length; at += 2) instances.fill(id, own[at], own[at + 1]);
    const { area, bounds } = measureRuns(own, width);
    const box = up ? uprightBox(ownSurface(frame, instances, { id, area, bounds }), up) : null;
    return { id, classId: classes[column].id, className: classes[column].name, score, area, bounds, box };
  });
  const probabilities = decision.probabilities && { table: decision.probabilities, rows: outlines.labels };
  return { width, height, labels, confidence, instances, objects, ...(probabilities && { probabilities }) };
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
