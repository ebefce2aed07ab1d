import type { Adjacency } from '@depthcut/core/internal';
import { withArena } from '@depthcut/kernels';
import { kernels } from '../kernels';

/** An undirected graph with its capacities. Each edge has two slots, one at either end. */
export interface FlowGraph {
  readonly offsets: Int32Array;
  readonly neighbour: Int32Array;
  /** Per slot: the slot at the edge's other end. */
  readonly reverse: Int32Array;
  /** Per slot. */
  readonly capacities: Float32Array;
}

/** Node v pays `costs[v] + λ · slopes[v]` to be foreground. A cost of −∞ makes a seed, and +∞ sure background. */
export interface CutProblem {
  readonly costs: Float32Array;
  /** 0 or more. */
  readonly slopes: Float32Array;
  /** Falling, so that the foreground grows. */
  readonly lambdas: Float32Array;
}

/** The foreground at the k-th λ is the first `ends[k]` nodes of `order`. */
export interface NestedCuts {
  readonly order: Int32Array;
  readonly ends: Int32Array;
}

export function createFlowGraph({ offsets, neighbour, edge }: Adjacency, edgeCapacities: Float32Array): FlowGraph {
  const reverse = new Int32Array(edge.length);
  const capacities = new Float32Array(edge.length);
  const earlierSlot = new Int32Array(edgeCapacities.length).fill(-1);
  for (let slot = 0; slot < edge.length; slot++) {
    capacities[slot] = edgeCapacities[edge[slot]];
    const other = earlierSlot[edge[slot]];
    if (other < 0) earlierSlot[edge[slot]] = slot;
    else {
      reverse[slot] = other;
      reverse[other] = slot;
    }
  }
  return { offsets, neighbour, reverse, capacities };
}

/** For every λ, a foreground with the least sum of node costs and cut capacities. One flow serves all of them. */
export function parametricCuts(graph: FlowGraph, { costs, slopes, lambdas }: CutProblem): NestedCuts {
  const nodes = costs.length;
  return withArena((arena) => {
    const order = arena.allocate(nodes);
    const ends = arena.allocate(lambdas.length);
    kernels().solveParametricCut(
      nodes,
      arena.put(graph.offsets),
      arena.put(graph.neighbour),
      arena.put(graph.reverse),
      arena.put(graph.capacities),
      arena.put(costs),
      arena.put(slopes),
      arena.put(lambdas),
      lambdas.length,
      arena.allocate(kernels().cutScratchSize(nodes)),
      order,
      ends,
    );
    const sizes = arena.take(Int32Array, ends, lambdas.length);
    return { order: arena.take(Int32Array, order, sizes[sizes.length - 1]), ends: sizes };
  });
}
