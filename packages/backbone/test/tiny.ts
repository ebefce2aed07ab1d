// A DINOv2 with random weights, laid out as the publisher's file is, for tests that should fetch nothing.
import { createRandom, encodeTensors, Host } from '@depthcut/core/internal';
import { defaultHost } from '@depthcut/presets';

export function randomDinov2({ width = 128, depth = 3, cells = 4 } = {}) {
  const random = createRandom('dinov2');
  const tensors = {};
  const add = (name, length, spread, mean = 0) =>
    (tensors[name] = new Float32Array(length).map(() => mean + spread * (2 * random.next() - 1)));
  function linear(name, inputs, outputs) {
    add(`${name}.weight`, inputs * outputs, 2 / Math.sqrt(inputs));
    add(`${name}.bias`, outputs, 0.5);
  }
  function norm(name) {
    add(`${name}.weight`, width, 0.5, 1);
    add(`${name}.bias`, width, 0.5);
  }

  add('embeddings.cls_token', width, 1);
  add('embeddings.position_embeddings', (1 + cells ** 2) * width, 1);
  linear('embeddings.patch_embeddings.projection', 3 * 14 * 14, width);
  for (let index = 0; index < depth; index++) {
    const block = `encoder.layer.${index}`;
    for (const name of ['attention.query', 'attention.key', 'attention.value', 'output.dense'])
      linear(`${block}.attention.${name}`, width, width);
    linear(`${block}.mlp.fc1`, width, 4 * width);
    linear(`${block}.mlp.fc2`, 4 * width, width);
    for (const half of [1, 2]) {
      norm(`${block}.norm${half}`);
      add(`${block}.layer_scale${half}.lambda1`, width, 1);
    }
  }
  norm('layernorm');
  return encodeTensors({ metadata: {}, tensors });
}

/** A host that gives these bytes for every asset. */
export const hostWith = (weights) => new Host({ assets: () => ({ open: async () => weights() }) }, defaultHost);

let tiny;
/** Its DINOv2 has three blocks of 128 channels. */
export const tinyHost = hostWith(() => (tiny ??= randomDinov2()));
