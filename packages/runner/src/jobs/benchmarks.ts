import type { ClassList, FrameRun, ProductName, Truth } from '@depthcut/core';
import {
  calibrationError,
  scoreBoundaries,
  scoreLabels,
  scoreObjects,
  scoreProposals,
  scoreSuperpixels,
  tallyBoundaries,
  tallyConfidence,
  tallyLabels,
  tallyObjects,
  tallyProposalMasks,
  tallyProposals,
  tallySuperpixels,
  type ConfidenceTally,
  type LabelScores,
  type LabelTally,
} from '@depthcut/metrics';
import { readFractions, readIdMap, readLabels, readObjects, readProposals, type SavedFrame } from './predictions';

export interface TallyContext {
  /** Already cropped. */
  readonly truth: Truth;
  /** The dataset's. */
  readonly classes: ClassList;
  /** Cuts a map of the whole frame to the truth's window. */
  readonly crop: <Pixels extends Uint8Array | Uint16Array | Int32Array | Float32Array>(pixels: Pixels) => Pixels;
}

export interface RunContext extends TallyContext {
  /** The dataset's class id for each of the model's; 0 where it has no such class. */
  readonly datasetIds: Uint16Array;
}

/** One way to score a pipeline, or the files of any tool, against a dataset. */
export interface Benchmark<Tally = unknown, Scores = object> {
  readonly product: ProductName;
  tallyRun(run: FrameRun, context: RunContext): Promise<Tally>;
  tallySaved(saved: SavedFrame, context: TallyContext): Promise<Tally>;
  score(tallies: readonly Tally[], options: { classes: ClassList; top?: number }): Scores;
}

function defineBenchmark<Tally, Scores>(benchmark: Benchmark<Tally, Scores>): Benchmark<Tally, Scores> {
  return benchmark;
}

/** Saved results are scored on their labels alone. */
export interface LabellingTally {
  readonly pairs: LabelTally;
  readonly confidence?: ConfidenceTally;
}

const labels = defineBenchmark<LabellingTally, LabelScores & { readonly calibrationError?: number }>({
  product: 'labelling',
  async tallyRun(run, { truth, crop, datasetIds }) {
    const labelling = await run.get('labelling');
    const predicted = crop(labelling.labels).map((id) => datasetIds[id]);
    return {
      pairs: tallyLabels(predicted, truth),
      confidence: tallyConfidence(predicted, crop(labelling.confidence), truth),
    };
  },
  async tallySaved(saved, { truth, crop, classes }) {
    return { pairs: tallyLabels(crop(await readLabels(saved, classes)), truth) };
  },
  score(tallies, { classes }) {
    const scores = scoreLabels(
      tallies.map(({ pairs }) => pairs),
      classes,
    );
    const confidences = tallies.flatMap(({ confidence }) => confidence ?? []);
    return confidences.length > 0 ? { calibrationError: calibrationError(confidences), ...scores } : scores;
  },
});

const objects = defineBenchmark({
  product: 'labelling',
  async tallyRun(run, { truth, crop, classes, datasetIds }) {
    const labelling = await run.get('labelling');
    const detections = labelling.objects.map((object) => ({ ...object, classId: datasetIds[object.classId] }));
    return tallyObjects(crop(labelling.instances), detections, truth, classes);
  },
  async tallySaved(saved, { truth, crop, classes }) {
    const { instances, detections } = await readObjects(saved);
    return tallyObjects(crop(instances), detections, truth, classes);
  },
  score: (tallies, { classes }) => scoreObjects(tallies, classes),
});

const proposals = defineBenchmark({
  product: 'proposals',
  async tallyRun(run, { truth, crop }) {
    return tallyProposals((await run.get('proposals')).regions, crop((await run.get('outlines')).labels), truth);
  },
  async tallySaved(saved, { truth, crop }) {
    const { count, maskAt } = await readProposals(saved);
    return tallyProposalMasks(count, (index) => crop(maskAt(index)), truth);
  },
  score: (tallies, { top }) => scoreProposals(tallies, top),
});

const superpixels = defineBenchmark({
  product: 'segments',
  tallyRun: async (run, { truth, crop }) => tallySuperpixels(crop((await run.get('segments')).labels), truth),
  tallySaved: async (saved, { truth, crop }) => tallySuperpixels(crop(await readIdMap('superpixels', saved)), truth),
  score: (tallies) => scoreSuperpixels(tallies),
});

const boundaries = defineBenchmark({
  product: 'boundaryMap',
  async tallyRun(run, { truth, crop }) {
    // Rounded as its file would be, so that both score the same.
    const levels = Uint8ClampedArray.from((await run.get('boundaryMap')).values, (value) => 255 * value);
    const values = Float32Array.from(levels, (level) => level / 255);
    return tallyBoundaries(crop(values), truth);
  },
  tallySaved: async (saved, { truth, crop }) => tallyBoundaries(crop(await readFractions('boundaries', saved)), truth),
  score: (tallies) => scoreBoundaries(tallies),
});

export const BENCHMARKS = { labels, objects, proposals, superpixels, boundaries };
export type BenchmarkName = keyof typeof BENCHMARKS;
export type ScoresOf<Name extends BenchmarkName> = ReturnType<(typeof BENCHMARKS)[Name]['score']>;
