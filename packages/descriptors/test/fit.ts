import { createRandom, NO_CHECKPOINT } from '@depthcut/core/internal';

/** Collects from each frame's inputs, and fits or extends a stage on this thread. */
export async function fitStage({ learning, options: schema }, given, frames, { method = 'fit', ...more }) {
  const context = { options: schema.parse(given), random: createRandom(1), ...more };
  const samples = frames.map((inputs) => learning.collect(inputs, context));
  const spread = async (tasks) => tasks.map((task) => learning.work(task, context.options));
  const all = { checkpoint: NO_CHECKPOINT, progress() {}, spread, ...context };
  return learning[method]({ count: samples.length, get: (index) => samples[index] }, all);
}
