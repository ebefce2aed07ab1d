import { createRandom } from '@depthcut/core';
import { describe, expect, it } from 'vitest';
import { createFlowGraph, parametricCuts } from '../src/cpmc/parametric-cut';

function flowGraph(nodes, edges) {
  const slots = Array.from({ length: nodes }, (_, node) =>
    edges.flatMap(([a, b], edge) => (a === node ? [[b, edge]] : b === node ? [[a, edge]] : [])),
  );
  const offsets = new Int32Array(nodes + 1);
  slots.forEach((own, node) => (offsets[node + 1] = offsets[node] + own.length));
  const [neighbour, edge] = [0, 1].map((field) => Int32Array.from(slots.flat(), (slot) => slot[field]));
  return createFlowGraph(
    { offsets, neighbour, edge },
    Float32Array.from(edges, ([, , capacity]) => capacity),
  );
}

function energy(inside, edges, { costs, slopes }, lambda) {
  let sum = 0;
  for (const [a, b, capacity] of edges) if (inside(a) !== inside(b)) sum += capacity;
  for (let node = 0; node < costs.length; node++) {
    if (costs[node] === -Infinity) sum += inside(node) ? 0 : Infinity;
    else if (inside(node)) sum += costs[node] + lambda * slopes[node];
  }
  return sum;
}

function randomProblem(random, nodes, draw) {
  const cost = () => [-Infinity, Infinity][random.below(14)] ?? draw(4) - 2;
  return {
    costs: new Float32Array(nodes).map(cost),
    slopes: new Float32Array(nodes).map(() => draw(3)),
    lambdas: Float32Array.of(3, 1, 0.5, 0.25, 0, -0.25, -1, -4),
  };
}

/** Whole numbers give many ties and zeros. */
const drawFor = (seed, random) => (seed % 2 ? (limit) => random.below(limit) : (limit) => limit * random.next());

describe('parametric min-cuts', () => {
  it('reach the least energy of all labellings at every λ', () => {
    for (let seed = 0; seed < 300; seed++) {
      const random = createRandom(seed);
      const draw = drawFor(seed, random);
      const nodes = 1 + random.below(10);
      const edges = [];
      for (let a = 0; a < nodes; a++) for (let b = 0; b < a; b++) if (random.next() < 0.4) edges.push([b, a, draw(4)]);
      const problem = randomProblem(random, nodes, draw);
      const { order, ends } = parametricCuts(flowGraph(nodes, edges), problem);

      problem.lambdas.forEach((lambda, step) => {
        let least = Infinity;
        for (let mask = 0; mask < 2 ** nodes; mask++) {
          least = Math.min(
            least,
            energy((node) => Boolean((mask >> node) & 1), edges, problem, lambda),
          );
        }
        const found = new Set(order.subarray(0, ends[step]));
        expect(found.size).toBe(ends[step]);
        expect(energy((node) => found.has(node), edges, problem, lambda)).toBeCloseTo(least, 4);
      });
    }
  });

  it('agree on larger grids with each λ solved afresh', () => {
    const side = 18;
    for (let seed = 0; seed < 10; seed++) {
      const random = createRandom(seed);
      const draw = drawFor(seed, random);
      const edges = [];
      for (let node = 0; node < side * side; node++) {
        if (node % side > 0) edges.push([node - 1, node, draw(6)]);
        if (node >= side) edges.push([node - side, node, draw(6)]);
      }
      const graph = flowGraph(side * side, edges);
      const problem = randomProblem(random, side * side, draw);
      const swept = parametricCuts(graph, problem);
      problem.lambdas.forEach((lambda, step) => {
        const alone = parametricCuts(graph, { ...problem, lambdas: Float32Array.of(lambda) });
        const [first, second] = [swept.order.subarray(0, swept.ends[step]), alone.order].map((members) => {
          const found = new Set(members);
          return energy((node) => found.has(node), edges, problem, lambda);
        });
        expect(first).toBeCloseTo(second, 2);
      });
    }
  });
});
