import { collectInMemory, Pipeline, trainModel } from '@depthcut/core';
import { renderRoom } from '@depthcut/testing';
import { beforeAll, describe, expect, test } from 'vitest';
import { tinyHost } from '../../backbone/test/tiny';
import { createRegistry, loadPipeline } from '../src';

const room = renderRoom({ seed: 1, width: 80, height: 60 });
const SMALL = ['scene.maxEnlargement=1', 'superpixels.count=100', 'ranker.top=24', 'train.copies=0'];
const DINOV2 = { side: 112, blocks: [1] };
const OPTIONS = { dinov2: DINOV2, decoder: { backbone: DINOV2, width: 16 } };

/** Every stage that a config can name. Derivations join by themselves. */
const stages = createRegistry()
  .stages()
  .filter(({ kind }) => kind !== 'derivation');

/** The settings that put a stage into a config. */
function settingsFor({ kind, id }, { descriptors }) {
  return {
    scene: [`scene=${id}`],
    superpixelizer: [`superpixels=${id}`],
    edgeWeight: ['superpixels=graph', 'superpixels.minSize=10', 'superpixels.k=30', `superpixels.weight=${id}`],
    boundaryDetector: [`boundaries=${id}`],
    proposalGenerator: [`proposals=[${id}]`],
    ranker: [`ranker=${id}`],
    descriptor: [
      `descriptors=${JSON.stringify([...descriptors.slice(0, 2), { use: id, ...OPTIONS[id], reducer: { use: 'pca', size: 8 } }])}`,
    ],
    pooler: [`pooler=${id}`],
    reducer: [`descriptors.0.reducer=${id}`, `descriptors.0.pooledReducer=${id}`, `descriptors.box.reducer=${id}`],
    regressor: [`regressor=${id}`],
    resolver: [`resolver=${id}`],
    augmenter: [`train.augment=${id}`, 'train.copies=1'],
  }[kind];
}

async function train(name, set, from) {
  const { registry, config } = await loadPipeline({
    model: null,
    config: name,
    set: [...SMALL, ...set],
    host: tinyHost,
  });
  const collect = collectInMemory(registry, () => room);
  const model = await trainModel({ registry, config, classes: room.classes, frames: ['room'], collect, from });
  return new Pipeline(registry, config, model);
}

/** The share of the labelled pixels that get their class. */
function accuracy(labels) {
  const labelled = [...labels.keys()].filter((pixel) => room.truth.labels[pixel] > 0);
  return labelled.filter((pixel) => labels[pixel] === room.truth.labels[pixel]).length / labelled.length;
}

const bestGuess = Math.max(...room.classes.map(({ id }) => accuracy(room.truth.labels.map(() => id))));

describe.each(['default', 'cpmc-o2p'])('inside %s', (name) => {
  let base;
  beforeAll(async () => {
    base = await train(name, []);
  });

  test.each(stages)('the $kind $id trains, and labels its frame better than any one class does', async (stage) => {
    const pipeline = await train(name, settingsFor(stage, base.config), base.model);
    const run = pipeline.open(room.frame);
    expect([...pipeline.graph.nodes.values()].map((node) => node.stage)).toContain(stage);
    expect((await run.get('features')).values.every(Number.isFinite)).toBe(true);
    expect(accuracy((await run.get('labelling')).labels)).toBeGreaterThan(bestGuess);
  });
});
