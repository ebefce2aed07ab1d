import { createRandom, regionMembers, regionsFromMembers } from '@depthcut/core';
import { takeMatrix, withArena } from '@depthcut/kernels';
import { AdamW, countTargets, fitStandardScale, randomDense } from '@depthcut/learn/internal';
import { expect, test } from 'vitest';
import { extendMlp } from '../src/mlp/extend';
import { addGradients, fitMlp } from '../src/mlp/fit';
import { frameLoss } from '../src/mlp/loss';
import { predict } from '../src/mlp/network';
import { MLP_OPTIONS } from '../src/mlp/options';
import { takeSample } from '../src/mlp/sample';

const classes = ['a', 'b', 'c'].map((name, index) => ({ id: index + 1, name }));
const classWeights = Float32Array.of(1, 2, 0.5);

/** Twelve one-pixel superpixels in three objects. A region's features are its noisy class shares, and noise. */
function toyFrame(seed) {
  const random = createRandom(seed);
  const order = random.sample(3, 3);
  const objects = new Int32Array(12).map((_, pixel) => 1 + (pixel >> 2));
  const labels = Uint16Array.from(objects, (object) => 1 + order[object - 1]);
  const spans = Array.from({ length: 20 }, () => [random.below(9), 1 + random.below(4)]);
  const regions = regionsFromMembers(
    spans.map(([first, length]) => Array.from({ length }, (_, step) => first + step)),
    12,
  );
  const shares = spans.map((_, region) => {
    const members = regionMembers(regions, region);
    return classes.map(({ id }) => members.filter((pixel) => labels[pixel] === id).length / members.length);
  });
  const values = Float32Array.from(
    shares.flatMap((row) => [...row, 0, 0].map((share) => share + 0.05 * random.normal())),
  );
  const features = { rows: 20, columns: 5, values };
  const targets = countTargets(
    { count: 12, labels: objects.map((_, pixel) => pixel) },
    { labels, objects, objectCount: 3 },
    classes,
  );
  return {
    features,
    shares,
    sample: takeSample({ features, regions, targets, superpixels: { sizes: new Int32Array(12).fill(1) } }),
  };
}

const samples = { count: 30, get: (index) => toyFrame(index).sample };
const fit = (options, more = {}) =>
  fitMlp(samples, {
    options: MLP_OPTIONS.parse({ hidden: 32, rate: 0.01, ...options }),
    classes,
    random: createRandom(1),
    progress() {},
    ...more,
  });

test("the loss's gradient at the logits matches finite differences", () => {
  const random = createRandom(2);
  const draw = { sample: toyFrame(1).sample, rows: random.sample(20, 8) };
  const logits = { rows: 8, columns: 4, values: new Float32Array(32).map(random.normal) };
  const lossAt = (at, step) =>
    frameLoss(draw, { ...logits, values: logits.values.with(at, logits.values[at] + step) }, classWeights).loss;
  frameLoss(draw, logits, classWeights).gradient.values.forEach((slope, at) => {
    expect(slope).toBeCloseTo((lossAt(at, 0.01) - lossAt(at, -0.01)) / 0.02, 4);
  });
});

test("a step along each layer's gradient changes the loss as the gradient says, with dropout too", () => {
  const random = createRandom(3);
  const draws = [1, 2].map((seed) => ({ sample: toyFrame(seed).sample, rows: random.sample(20, 15) }));
  const initial = [
    [5, 16],
    [16, 16],
    [16, 4],
  ].map(([inputs, outputs]) => randomDense(inputs, outputs, 1, random));
  const scale = fitStandardScale(samples);
  const pass = (start) =>
    withArena((arena) => {
      const optimiser = new AdamW(arena);
      const layers = start.map(({ weights, bias }) => ({
        weights: optimiser.add(weights, 0),
        bias: optimiser.add(bias, 0),
      }));
      const loss = addGradients({ layers, scale, classWeights, dropout: 0.2, random: createRandom(4) }, draws);
      const gradients = layers.map(({ weights, bias }) => ({
        weights: takeMatrix(arena, weights.gradient),
        bias: takeMatrix(arena, bias.gradient),
      }));
      return { loss, gradients };
    });
  pass(initial).gradients.forEach((gradient, index) => {
    for (const part of ['weights', 'bias']) {
      const slopes = gradient[part].values;
      const length = Math.hypot(...slopes);
      const lossAt = (step) => {
        const values = initial[index][part].values.map((value, at) => value + (step * slopes[at]) / length);
        return pass(initial.with(index, { ...initial[index], [part]: { ...initial[index][part], values } })).loss;
      };
      expect((lossAt(0.02) - lossAt(-0.02)) / 0.04 / length).toBeCloseTo(1, 1);
    }
  });
});

test('it learns the classes of pure regions in a new frame, the same way every time', () => {
  const weights = fit({});
  const { features, shares } = toyFrame(99);
  const { scores } = predict(weights, features);
  const pure = shares.flat().flatMap((share, at) => (share === 1 ? scores.values[at] : []));
  expect(pure.length).toBeGreaterThan(5);
  expect(Math.min(...pure)).toBeGreaterThan(0.8);
  expect(fit({})).toEqual(weights);
});

test('a warm start finds its classes by name', () => {
  const previous = { weights: fit({}), classes };
  const { features } = toyFrame(99);
  const restarted = fit({ epochs: 1, rate: 1e-9 }, { previous, classes: classes.toReversed() });
  const [before, after] = [previous.weights, restarted].map((weights) =>
    predict(weights, features).scores.values.slice(0, 3),
  );
  before.reverse().forEach((score, column) => expect(after[column]).toBeCloseTo(score, 2));
});

test('an extended net is silent on a new class, and a later fit from it still learns that class', () => {
  const weights = fit({});
  const extended = extendMlp({ classes, previous: { weights, classes: classes.with(1, { id: 2, name: 'other' }) } });
  const { features } = toyFrame(99);
  const most = (stored) => Math.max(...predict(stored, features).scores.values.filter((_, at) => at % 3 === 1));
  expect(most(extended)).toBeLessThan(1e-6);
  expect(predict(extended, features).quality).toEqual(predict(weights, features).quality);
  expect(most(fit({}, { previous: { weights: extended, classes } }))).toBeGreaterThan(0.5);
});
