import {
  createRandom,
  NO_CHECKPOINT,
  spreadHere,
  InputError,
  type Pipeline,
  type StageNode,
  type Tensors,
} from '@depthcut/core/internal';
import { demand } from './demand';
import { checkMeaning } from './meaning';
import { observe } from './observe';
import type { Rig } from './rig';
import { ANOTHER_ROOM, ROOM, type Situation } from './situations';
import { firstDifference, snapshot } from './snapshot';
import { startTrial } from './trial';

/** The pipeline itself checks sizes, types and ranges. */
export async function checkValid(rig: Rig, situation: Situation): Promise<void> {
  const { pipeline, nodes } = await rig.open(situation.config);
  for (const node of nodes) {
    const trial = startTrial(pipeline, node, situation);
    try {
      await observe(trial);
    } catch (error) {
      if (error instanceof InputError && !trial.labelled.frame.depth) continue;
      throw error;
    }
    await checkMeaning(trial);
  }
}

/** Other stages read the same arrays, and results are cached. */
export async function checkInputsKept(rig: Rig): Promise<void> {
  const { pipeline, nodes } = await rig.open();
  for (const node of nodes) {
    const trial = startTrial(pipeline, node, ROOM);
    const read = { ...trial.labelled, ...(await trial.run.gather(node.inputs)) };
    const before = snapshot(read);
    await observe(trial);
    const change = firstDifference('inputs', before, read);
    demand(!change, `The stage changed ${change}. Work on a copy.`);
  }
}

/** Frames reach threads in any order, and one frame's result is still in use while the next is computed. */
export async function checkRepeatable(rig: Rig): Promise<void> {
  const { pipeline, nodes } = await rig.open();
  for (const node of nodes) {
    const first = startTrial(pipeline, node, ROOM);
    const expected = snapshot(await observe(first));
    await observe(startTrial(pipeline, node, ANOTHER_ROOM));
    const overwritten = firstDifference('result', expected, await observe(first));
    demand(!overwritten, `The next frame overwrote ${overwritten}. Return new arrays for each frame.`);
    const change = firstDifference('result', expected, await observe(startTrial(pipeline, node, ROOM)));
    demand(!change, `The same frame gave another ${change}. Keep no state between frames, and seed any randomness.`);
  }
}

export async function checkLearning(rig: Rig): Promise<void> {
  const { pipeline, nodes } = await rig.open();
  for (const node of nodes) {
    const change = firstDifference('learned', await learn(pipeline, node), await learn(pipeline, node));
    demand(!change, `The same frames gave another ${change}. Draw random numbers from the context's "random" alone.`);
  }
}

async function learn(pipeline: Pipeline, node: StageNode): Promise<unknown> {
  const { learning } = node.stage;
  demand(learning, 'The stage does not learn.');
  const context = { options: node.options, classes: pipeline.classes, random: createRandom('contract') };
  const samples: Tensors[] = [];
  for (const situation of [ROOM, ANOTHER_ROOM]) {
    const { run } = startTrial(pipeline, node, { ...situation, training: true });
    const inputs = await run.gather([...node.inputs, ...node.trainingInputs]);
    samples.push(await keeping('collect', 'inputs', inputs, () => learning.collect(inputs, context)));
  }
  const collected = { count: samples.length, get: (index: number) => samples[index] };
  const weights = await keeping('fit', 'samples', samples, () =>
    learning.fit(collected, { ...context, checkpoint: NO_CHECKPOINT, spread: spreadHere(node), progress() {} }),
  );
  return snapshot({ samples, weights });
}

async function keeping<Result>(
  step: string,
  name: string,
  read: unknown,
  work: () => Result,
): Promise<Awaited<Result>> {
  const before = snapshot(read);
  const result = await work();
  const change = firstDifference(name, before, read);
  demand(!change, `"${step}" changed ${change}. Work on a copy.`);
  return result;
}
