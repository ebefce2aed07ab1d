import {
  collectInMemory,
  createRandom,
  selectRegions,
  type Collection,
  type FrameRun,
  type Matrix,
  type Pipeline,
  type StageNode,
} from '@depthcut/core/internal';
import { scoreLabels, tallyLabels, type LabelTally } from '@depthcut/metrics/internal';
import { loadPipeline } from '@depthcut/presets';
import {
  fitSvr,
  predictOverlaps,
  type OverlapSample,
  type SvrOptions,
  type SvrWeights,
} from '@depthcut/regressors/internal';
import { fillBare, paintRegions } from '@depthcut/resolvers';
import { MACHINE } from '../measure';
import { percent, writeTable } from '../table';
import { cpuSeconds } from './cpu-time';
import { measureOverlaps } from './overlap';
import { drawConfusion, drawOverlaps } from './plots';
import { cutMatrix, cutSample, ROWS, type AblationRow } from './rows';
import { openSplit, report, train, type Split } from './split';

export interface AblationRequest {
  readonly train: string;
  readonly test: string;
  /** The most to take from each split. */
  readonly frames: number;
  readonly set: readonly string[];
}

/** Trains the whole config, and keeps the regressor's samples for the rows. */
async function trainKeepingSamples(untrained: Pipeline, split: Split): Promise<[Pipeline, OverlapSample[]]> {
  const collect = collectInMemory(untrained.registry, split.read);
  let last: Collection;
  const pipeline = await train(untrained, split, async (...round) => (last = await collect(...round)));
  return [pipeline, split.names.map((_, frame) => last.get(frame).regressor as OverlapSample)];
}

/** For each descriptor, the number of features up to its last. */
async function measureColumns({ graph, config }: Pipeline, run: FrameRun): Promise<Record<string, number>> {
  const blocks = [...(graph.giverOf('features') as StageNode).inputs.values()];
  const ends: Record<string, number> = {};
  let columns = 0;
  for (const [index, { use }] of config.descriptors.entries()) {
    ends[use] = columns += ((await run.result(blocks[index].from)) as Matrix).columns;
  }
  return ends;
}

/** Weights for each row. Rows that differ only in labelling share them, and the last has the whole config's. */
function fitRows(
  { graph, config, classes, model }: Pipeline,
  samples: OverlapSample[],
  ends: Record<string, number>,
): SvrWeights[] {
  const options = (graph.giverOf('regionScores') as StageNode).options as SvrOptions;
  const keyOf = ({ upTo, trainedOn }: AblationRow): string => `${upTo} ${trainedOn}`;
  const fitted = new Map([[keyOf(ROWS[ROWS.length - 1]), model?.fitted.regressor.weights as SvrWeights]]);
  return ROWS.map((row) => {
    const { title, upTo, trainedOn } = row;
    console.error(`fitting: ${title}`);
    const get = (frame: number): OverlapSample => cutSample(samples[frame], trainedOn, ends[upTo], classes.length);
    const context = { options, classes, random: createRandom(config.train.seed, 'regressor'), progress: () => {} };
    const weights = fitted.get(keyOf(row)) ?? fitSvr({ count: samples.length, get }, context);
    fitted.set(keyOf(row), weights);
    return weights;
  });
}

async function labelByRow(
  { classes }: Pipeline,
  run: FrameRun,
  row: AblationRow,
  weights: SvrWeights,
): Promise<Int32Array> {
  const superpixels = await run.get('superpixels');
  const scores = predictOverlaps(weights, cutMatrix(await run.get('features'), row.top, weights.factors.length));
  const regions = selectRegions(await run.get('regions'), [...Array(scores.rows).keys()]);
  const painting = paintRegions({ regions, scores }, superpixels.sizes, row.share);
  fillBare(painting, superpixels.adjacency);
  const ids = painting.columns.map((column) => classes[column]?.id ?? 0);
  return (await run.get('outlines')).labels.map((superpixel) => ids[superpixel]);
}

/** Describes each frame once. Gives tallies for each row and then for the config itself, and the CPU seconds that it took. */
async function labelSplit(
  pipeline: Pipeline,
  split: Split,
  weights: readonly SvrWeights[],
): Promise<[LabelTally[][], number]> {
  const tallies = [...ROWS, pipeline].map((): LabelTally[] => []);
  let seconds = 0;
  for (const [index, name] of split.names.entries()) {
    const { frame, truth } = await split.read(name);
    const run = pipeline.open(frame);
    const start = cpuSeconds();
    const { labels } = await run.get('labelling');
    seconds += cpuSeconds() - start;
    for (const [row, fitted] of weights.entries()) {
      tallies[row].push(tallyLabels(await labelByRow(pipeline, run, ROWS[row], fitted), truth));
    }
    tallies[weights.length].push(tallyLabels(labels, truth));
    report('labelling', index + 1, split.names.length);
  }
  return [tallies, seconds];
}

/** The paper's seven-row table, overlap against k, and the confusion matrix, into docs/. */
export async function runAblation({ frames, set, ...splits }: AblationRequest): Promise<void> {
  const [training, test] = [await openSplit(splits.train, frames), await openSplit(splits.test, frames)];
  const start = cpuSeconds();
  const untrained = await loadPipeline({ model: null, config: 'cpmc-o2p', set });
  const [pipeline, samples] = await trainKeepingSamples(untrained, training);
  const trainingSeconds = cpuSeconds() - start;

  const ends = await measureColumns(pipeline, pipeline.open((await training.read(training.names[0])).frame));
  const [tallies, labellingSeconds] = await labelSplit(pipeline, test, fitRows(pipeline, samples, ends));
  const scores = tallies.map((frames) => {
    const { meanRecall, meanIoU, pixelAccuracy } = scoreLabels(frames, test.classes);
    return [meanRecall, meanIoU, pixelAccuracy].map(percent);
  });
  const table = [
    ['Step', 'Features', "The paper's mean recall", 'Mean recall', 'Mean IoU', 'Pixel accuracy'],
    ...ROWS.map(({ title, upTo, published }, row) => [title, String(ends[upTo]), published.toFixed(2), ...scores[row]]),
    [`**\`cpmc-o2p\`**: r = ${String(pipeline.config.resolver?.share)}`, '', '', ...scores[ROWS.length]],
  ];
  const isTrial = splits.train !== 'train' || splits.test !== 'test' || frames !== Infinity || set.length > 0;
  if (isTrial) return console.table(table);

  writeTable('cpmc-o2p.md', 'ablation', table);
  writeTable('cpmc-o2p.md', 'cost', [
    ['`cpmc-o2p`', `CPU time (${MACHINE})`],
    [`Training on ${training.names.length} frames of \`${splits.train}\``, `${(trainingSeconds / 60).toFixed(1)} min`],
    [
      `Labelling one of ${test.names.length} frames of \`${splits.test}\``,
      `${(labellingSeconds / test.names.length).toFixed(2)} s`,
    ],
  ]);
  drawConfusion(tallies[ROWS.length], test.classes);
  drawOverlaps(await measureOverlaps(pipeline, training, test));
}
