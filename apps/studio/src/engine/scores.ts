import type { ClassList, Truth } from '@depthcut/core/internal';
import { BENCHMARKS, type Benchmark, type BenchmarkName } from '@depthcut/engine/internal';
import { matchClasses } from '@depthcut/io/internal';
import type { Visit } from './open-frames';
import type { LayerName } from './requests';

/** Fractions, by what they are called on the page. */
export type Scores = Readonly<Record<string, number>>;

type Shown = readonly [task: BenchmarkName, titles: Record<string, string>];

const LABELS: Shown = ['labels', { pixelAccuracy: 'Pixel accuracy', meanIoU: 'Mean IoU' }];
const SHOWN: Partial<Record<LayerName, Shown>> = {
  superpixels: [
    'superpixels',
    {
      boundaryRecall: 'Boundary recall',
      undersegmentationError: 'Undersegmentation',
      achievableAccuracy: 'Achievable accuracy',
    },
  ],
  boundaries: ['boundaries', { ois: 'Best F-measure' }],
  proposals: ['proposals', { bestOverlap: 'Best overlap', recall50: 'Recall at 0.5' }],
  labels: LABELS,
  confidence: LABELS,
  cloud: LABELS,
};

/** Against one frame's labels. Empty where there is nothing to score, as for a model with none of the dataset's classes. */
export async function scoreLayer(
  { run, pipeline }: Visit,
  layer: LayerName,
  truth: Truth,
  classes: ClassList,
): Promise<Scores> {
  const [shown, datasetIds] = [SHOWN[layer], matchClasses(pipeline.classes, classes)];
  if (!shown || !truth.labels.some(Boolean) || (shown === LABELS && !datasetIds.some(Boolean))) return {};
  const benchmark: Benchmark = BENCHMARKS[shown[0]];
  const context = { truth, classes, datasetIds, crop: <Pixels>(pixels: Pixels) => pixels };
  const scores = benchmark.score([benchmark.tally(await benchmark.find(run, context), context)], context) as Scores;
  return Object.fromEntries(
    Object.entries(shown[1]).flatMap(([key, title]) => (Number.isFinite(scores[key]) ? [[title, scores[key]]] : [])),
  );
}
