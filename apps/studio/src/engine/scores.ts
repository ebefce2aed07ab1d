import type { ClassList, Truth } from '@depthcut/core';
import { matchClasses } from '@depthcut/io';
import * as metrics from '@depthcut/metrics';
import type { Visit } from './open-frames';
import type { LayerName } from './requests';

/** Fractions, by what they are called on the page. */
export type Scores = Readonly<Record<string, number>>;

type Scorer = (visit: Visit, truth: Truth, classes: ClassList) => Promise<Scores>;

/** A model that has none of the dataset's classes gets no score. */
const scoreLabelling: Scorer = async ({ run, pipeline }, truth, classes): Promise<Scores> => {
  const ids = matchClasses(pipeline.classes, classes);
  if (!ids.some(Boolean)) return {};
  const predicted = (await run.get('labelling')).labels.map((label) => ids[label]);
  const { pixelAccuracy, meanIoU } = metrics.scoreLabels([metrics.tallyLabels(predicted, truth)], classes);
  return { 'Pixel accuracy': pixelAccuracy, 'Mean IoU': meanIoU };
};

const SCORERS: Partial<Record<LayerName, Scorer>> = {
  async superpixels({ run }, truth) {
    const scores = metrics.scoreSuperpixels([metrics.tallySuperpixels((await run.get('segments')).labels, truth)]);
    return {
      'Boundary recall': scores.boundaryRecall,
      Undersegmentation: scores.undersegmentationError,
      'Achievable accuracy': scores.achievableAccuracy,
    };
  },
  async boundaries({ run }, truth) {
    const { ois } = metrics.scoreBoundaries([metrics.tallyBoundaries((await run.get('boundaryMap')).values, truth)]);
    return { 'Best F-measure': ois };
  },
  async proposals({ run }, truth) {
    const [{ regions }, { labels }] = [await run.get('proposals'), await run.get('outlines')];
    const { bestOverlap, recall50 } = metrics.scoreProposals([metrics.tallyProposals(regions, labels, truth)]);
    return { 'Best overlap': bestOverlap, 'Recall at 0.5': recall50 };
  },
  labels: scoreLabelling,
  confidence: scoreLabelling,
  cloud: scoreLabelling,
};

/** Against one frame's labels, with the metrics of `depthcut evaluate`. Empty where there is nothing to score. */
export async function scoreLayer(visit: Visit, layer: LayerName, truth: Truth, classes: ClassList): Promise<Scores> {
  if (!truth.labels.some(Boolean)) return {};
  const scores = (await SCORERS[layer]?.(visit, truth, classes)) ?? {};
  return Object.fromEntries(Object.entries(scores).filter(([, value]) => Number.isFinite(value)));
}
