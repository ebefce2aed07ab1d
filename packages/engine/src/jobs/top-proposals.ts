import { Pipeline, resolveStage } from '@depthcut/core/internal';

/** The latest of each pipeline, so that its stages are not set up again for every frame. */
const widened = new WeakMap<Pipeline, Pipeline>();

/** The pipeline itself, or one whose ranker keeps `top` proposals if its own keeps fewer. */
export function keepingTop(pipeline: Pipeline, top = 0): Pipeline {
  const { registry, config, model } = pipeline;
  if (typeof config.ranker?.top !== 'number' || config.ranker.top >= top) return pipeline;
  let wider = widened.get(pipeline);
  if (wider?.config.ranker?.top !== top) {
    void wider?.dispose();
    const ranker = resolveStage(registry, 'ranker', { ...config.ranker, top }, 'ranker');
    widened.set(pipeline, (wider = new Pipeline(registry, { ...config, ranker }, model, pipeline)));
  }
  return wider;
}

/** It names no frame and no count, so that a run over many frames says it once. */
export function shortfallWarnings(given: number | undefined, top = 0): string[] {
  if (given === undefined || given >= top) return [];
  return [`There are fewer than the ${top} proposals that were asked for. All that there are were taken.`];
}
