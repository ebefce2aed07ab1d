// What the result of each kind of stage must look like. Kernels trust sizes and ids, so none may reach them unchecked.
import type { Features } from '../data/features';
import type { ClassList, LabelledFrame } from '../data/frame';
import type { OutputByKind, StageKind } from '../stage/kinds';
import type { CheckContext } from './context';
import { checkFeatures, formOf } from './features';
import {
  checkArray,
  checkCount,
  checkFunction,
  checkMatrix,
  checkNoNaN,
  checkObject,
  checkRange,
  checkRegions,
  checkSize,
  FINITE,
  FRACTION,
  idsBelow,
  NOT_NEGATIVE,
} from './values';

/** Throws, or returns the result. Any function in it is replaced by one that checks what it gives. */
type Check<Result> = (result: Result, context: CheckContext) => Result | Promise<Result>;

function checkClassIds(name: string, labels: Uint16Array, classes: ClassList): void {
  const known = new Uint8Array(2 ** 16);
  for (const { id } of classes) known[id] = 1;
  const pixel = labels.findIndex((id) => id !== 0 && !known[id]);
  if (pixel >= 0) throw new Error(`${name}[${pixel}] is ${labels[pixel]}, which is no class's id.`);
}

function checkCopy(copy: LabelledFrame): LabelledFrame {
  checkObject('copy', copy);
  const { frame, truth } = copy;
  const pixels = checkSize('copy.frame', frame);
  checkSize('copy.frame.camera', frame.camera, { frame });
  checkNoNaN('copy.frame.camera', frame.camera);
  checkArray('copy.frame.color', frame.color, Uint8Array, [3 * pixels[0], 'pixel and channel']);
  if (frame.depth) checkArray('copy.frame.depth', frame.depth, Float32Array, pixels, NOT_NEGATIVE);
  checkSize('copy.truth', truth, { frame });
  checkCount('copy.truth.objectCount', truth.objectCount);
  checkArray('copy.truth.labels', truth.labels, Uint16Array, pixels);
  checkArray('copy.truth.objects', truth.objects, Int32Array, pixels, idsBelow(truth.objectCount + 1));
  return copy;
}

const CHECKS: { [Kind in StageKind]: Check<OutputByKind[Kind]> } = {
  scene(view) {
    const pixels = checkSize('result', view);
    checkSize('result.camera', view.camera, { view });
    checkNoNaN('result.camera', view.camera);
    for (const space of ['rgb', 'lab'] as const) {
      for (const channel of [0, 1, 2]) {
        checkArray(`result.${space}[${channel}]`, view[space]?.[channel], Float32Array, pixels, FINITE);
      }
    }
    return view;
  },

  async superpixelizer(partition, { get }) {
    const frame = await get('frame');
    const pixels = checkSize('result', partition, partition?.onFrame ? { frame } : { view: await get('view'), frame });
    checkCount('result.count', partition.count);
    checkArray('result.labels', partition.labels, Int32Array, pixels, idsBelow(partition.count));
    return partition;
  },

  edgeWeight(weight, { guard }) {
    checkFunction('result.weigh', weight?.weigh);
    const weigh = guard((first: number, step: number, weights: Float32Array) => {
      weight.weigh(first, step, weights);
      checkRange('weights', weights, NOT_NEGATIVE);
    });
    return { weigh };
  },

  async boundaryDetector(boundaries, { get }) {
    checkObject('result', boundaries);
    const { strength, pixels } = boundaries;
    const { edges } = await get('superpixels');
    checkArray('result.strength', strength, Float32Array, [edges.count, 'superpixel edge'], FRACTION);
    if (pixels) {
      checkArray('result.pixels.values', pixels.values, Float32Array, checkSize('result.pixels', pixels), FRACTION);
    }
    return boundaries;
  },

  async proposalGenerator(regions, { get }) {
    checkRegions('result', regions, (await get('superpixels')).count);
    return regions;
  },

  async ranker(proposals, { get }) {
    checkObject('result', proposals);
    checkRegions('result.regions', proposals.regions, (await get('superpixels')).count);
    checkArray('result.scores', proposals.scores, Float32Array, [proposals.regions.count, 'region'], FRACTION);
    return proposals;
  },

  descriptor: (features, context) => checkFeatures(context.stage.form ?? 'regional', features, context),
  pooler: (matrix, context) => checkFeatures('regional', matrix, context).then(() => matrix),
  reducer: (features, context) => checkFeatures(formOf(context.inputs.input as Features), features, context),

  async regressor(result, { get, classes }) {
    checkObject('result', result);
    const { regions, scores, quality, priors } = result;
    checkRegions('result.regions', regions, (await get('superpixels')).count);
    checkMatrix('result.scores', scores, FRACTION, [regions.count, 'region'], [classes.length, 'class']);
    if (quality) checkArray('result.quality', quality, Float32Array, [regions.count, 'region'], FRACTION);
    if (priors) checkArray('result.priors', priors, Float32Array, [classes.length, 'class'], FRACTION);
    return result;
  },

  async resolver(labelling, { get, classes }) {
    const pixels = checkSize('result', labelling, { frame: await get('frame') });
    const { labels, confidence, instances, objects } = labelling;
    checkArray('result.labels', labels, Uint16Array, pixels);
    checkClassIds('result.labels', labels, classes);
    checkArray('result.confidence', confidence, Float32Array, pixels, FRACTION);
    checkCount('result.objects.length', objects?.length);
    checkNoNaN('result.objects', objects);
    checkArray('result.instances', instances, Uint16Array, pixels, idsBelow(objects.length + 1));
    if (!labelling.probabilities) return labelling;
    const { table, rows } = labelling.probabilities;
    checkMatrix('result.probabilities.table', table, FRACTION, undefined, [classes.length, 'class']);
    checkArray('result.probabilities.rows', rows, Int32Array, pixels, idsBelow(table.rows));
    return labelling;
  },

  augmenter(augment, { guard }) {
    checkFunction('result', augment);
    return guard((...args) => checkCopy(augment(...args)));
  },

  derivation(result) {
    if (result === undefined) throw new Error('result is undefined. Return null where there is nothing to give.');
    checkNoNaN('result', result);
    return result;
  },
};

export function checkResult(result: unknown, context: CheckContext): unknown {
  return (CHECKS[context.stage.kind] as Check<unknown>)(result, context);
}
