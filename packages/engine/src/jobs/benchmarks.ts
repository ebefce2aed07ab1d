import {
  regionHas,
  type ClassList,
  type FrameRun,
  type ProductName,
  type RegionSet,
  type Truth,
} from '@depthcut/core/internal';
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
  type Detection,
  type LabelScores,
  type LabelTally,
} from '@depthcut/metrics/internal';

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

/** One way to score a pipeline, or the files of any tool, against a dataset. What is `Found` is cropped as the truth is. */
export interface Benchmark<Found = unknown, Tally = unknown, Scores = object> {
  readonly product: ProductName;
  find(run: FrameRun, context: RunContext): Promise<Found>;
  tally(found: Found, context: TallyContext): Tally;
  score(tallies: readonly Tally[], options: { classes: ClassList; top?: number }): Scores;
}

function defineBenchmark<Found, Tally, Scores>(
  benchmark: Benchmark<Found, Tally, Scores>,
): Benchmark<Found, Tally, Scores> {
  return benchmark;
}

/** What each benchmark scores, in the dataset's class ids. */
export interface Found {
  /** Saved results have no confidences. */
  labels: { readonly labels: Uint16Array; readonly confidence?: Float32Array };
  objects: { readonly instances: Uint16Array; readonly detections: readonly Detection[] };
  proposals: {
    readonly count: number;
    /** 1 inside and 0 outside. */
    maskAt(index: number): Uint8Array;
    /** Where they are sets of superpixels, which is quicker to count. */
    readonly sets?: { readonly regions: RegionSet; readonly outlines: Int32Array };
  };
  superpixels: ArrayLike<number>;
  boundaries: Float32Array;
}

export interface LabellingTally {
  readonly pairs: LabelTally;
  readonly confidence?: ConfidenceTally;
}

const labels = defineBenchmark<Found['labels'], LabellingTally, LabelScores & { readonly calibrationError?: number }>({
  product: 'labelling',
  async find(run, { crop, datasetIds }) {
    const labelling = await run.get('labelling');
    return { labels: crop(labelling.labels).map((id) => datasetIds[id]), confidence: crop(labelling.confidence) };
  },
  tally: (found, { truth }) => ({
    pairs: tallyLabels(found.labels, truth),
    confidence: found.confidence && tallyConfidence(found.labels, found.confidence, truth),
  }),
  score(tallies, { classes }) {
    const pairs = tallies.map((tally) => tally.pairs);
    const scores = scoreLabels(pairs, classes);
    const confidences = tallies.flatMap(({ confidence }) => confidence ?? []);
    return confidences.length > 0 ? { calibrationError: calibrationError(confidences), ...scores } : scores;
  },
});

const objects = defineBenchmark({
  product: 'labelling',
  async find(run, { crop, datasetIds }): Promise<Found['objects']> {
    const labelling = await run.get('labelling');
    const detections = labelling.objects.map(({ id, score, classId }) => ({ id, score, classId: datasetIds[classId] }));
    return { instances: crop(labelling.instances), detections };
  },
  tally: ({ instances, detections }, { truth, classes }) => tallyObjects(instances, detections, truth, classes),
  score: (tallies, { classes }) => scoreObjects(tallies, classes),
});

const proposals = defineBenchmark({
  product: 'proposals',
  async find(run, { crop }): Promise<Found['proposals']> {
    const [{ regions }, outlines] = [await run.get('proposals'), crop((await run.get('outlines')).labels)];
    const maskAt = (index: number): Uint8Array =>
      Uint8Array.from(outlines, (id) => Number(regionHas(regions, index, id)));
    return { count: regions.count, maskAt, sets: { regions, outlines } };
  },
  tally: ({ count, maskAt, sets }, { truth }) =>
    sets ? tallyProposals(sets.regions, sets.outlines, truth) : tallyProposalMasks(count, maskAt, truth),
  score: (tallies, { top }) => scoreProposals(tallies, top),
});

const superpixels = defineBenchmark({
  product: 'segments',
  find: async (run, { crop }): Promise<Found['superpixels']> => crop((await run.get('segments')).labels),
  tally: (ids, { truth }) => tallySuperpixels(ids, truth),
  score: (tallies) => scoreSuperpixels(tallies),
});

const boundaries = defineBenchmark({
  product: 'boundaryMap',
  async find(run, { crop }): Promise<Found['boundaries']> {
    // Rounded as its file would be, so that both score the same.
    const levels = Uint8ClampedArray.from((await run.get('boundaryMap')).values, (value) => 255 * value);
    return crop(Float32Array.from(levels, (level) => level / 255));
  },
  tally: (strength, { truth }) => tallyBoundaries(strength, truth),
  score: (tallies) => scoreBoundaries(tallies),
});

export const BENCHMARKS = { labels, objects, proposals, superpixels, boundaries };
export type BenchmarkName = keyof typeof BENCHMARKS;
export type ScoresOf<Name extends BenchmarkName> = ReturnType<(typeof BENCHMARKS)[Name]['score']>;
