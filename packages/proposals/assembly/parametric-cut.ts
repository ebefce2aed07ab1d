// Parametric minimum cuts by push-relabel (Gallo, Grigoriadis and Tarjan, 1989). There are no terminal arcs: a node's
// balance is its inflow less its cost as foreground, so flow runs from surpluses to deficits. A node from which no
// deficit can be reached is foreground. Costs only fall, so it stays so, and flow and heights carry over between steps.
import { at, mulAdd } from '../../kernels/assembly/simd';

/** The height of a foreground node. Any other's is at most its distance from a deficit. */
const FOREGROUND = i32.MAX_VALUE;

let nodes = 0;
let offsets: usize = 0;
let neighbours: usize = 0;
let reverseSlots: usize = 0;
let residuals: usize = 0;
let balances: usize = 0;
let heights: usize = 0;
let heightCounts: usize = 0;
/** A ring of the nodes with a surplus. */
let queue: usize = 0;
let queueHead = 0;
let queueLength = 0;
/** The foreground nodes, in the order in which they became so. */
let joined: usize = 0;
let joinedCount = 0;

// @inline
function heightOf(node: i32): i32 {
  return load<i32>(at(heights, node));
}

// @inline
function addToHeightCount(height: i32, change: i32): i32 {
  const count = load<i32>(at(heightCounts, height)) + change;
  store<i32>(at(heightCounts, height), count);
  return count;
}

// @inline
function enqueue(node: i32): void {
  const place = queueHead + queueLength++;
  store<i32>(at(queue, place < nodes ? place : place - nodes), node);
}

// @inline
function join(node: i32): void {
  store<i32>(at(heights, node), FOREGROUND);
  store<i32>(at(joined, joinedCount++), node);
}

/** No node has the height `gap`, so none above it can reach a deficit. */
function joinAbove(gap: i32): void {
  for (let first = 0; first < nodes; first += 4) {
    const four = v128.load(at(heights, first));
    const above = v128.and(i32x4.gt_s(four, i32x4.splat(gap)), i32x4.ne(four, i32x4.splat(FOREGROUND)));
    for (let lanes = i32x4.bitmask(above); lanes != 0; lanes &= lanes - 1) {
      const node = first + ctz(lanes);
      addToHeightCount(heightOf(node), -1);
      join(node);
    }
  }
}

/** Pushes a node's surplus downhill, raising the node as needed, until it is gone. Returns the number of raises. */
function discharge(node: i32): i32 {
  const end = load<i32>(at(offsets, node + 1));
  let surplus = load<f32>(at(balances, node));
  let raises = 0;
  for (let height = heightOf(node); height != FOREGROUND; height = heightOf(node), raises++) {
    let lowest = FOREGROUND;
    for (let slot = load<i32>(at(offsets, node)); slot < end; slot++) {
      const residual = load<f32>(at(residuals, slot));
      const other = load<i32>(at(neighbours, slot));
      const otherHeight = select(heightOf(other), FOREGROUND, residual > 0);
      if (otherHeight >= height) {
        lowest = min(lowest, otherHeight);
        continue;
      }
      const flow = select(surplus, residual, surplus < residual);
      const back = at(residuals, load<i32>(at(reverseSlots, slot)));
      store<f32>(at(residuals, slot), residual - flow);
      store<f32>(back, load<f32>(back) + flow);
      const before = load<f32>(at(balances, other));
      store<f32>(at(balances, other), before + flow);
      if (before <= 0 && before + flow > 0) enqueue(other);
      surplus -= flow;
      if (surplus == 0) {
        store<f32>(at(balances, node), 0);
        return raises;
      }
    }
    const leavesGap = addToHeightCount(height, -1) == 0;
    if (leavesGap || lowest >= nodes - 1) join(node);
    else {
      store<i32>(at(heights, node), lowest + 1);
      addToHeightCount(lowest + 1, 1);
    }
    if (leavesGap) joinAbove(height);
  }
  return raises;
}

/** Sets every height to the true distance from a deficit. `frontier` is scratch for a value per node. */
function measureHeights(frontier: usize): void {
  const unreached = nodes;
  let reached = 0;
  memory.fill(heightCounts, 0, (nodes + 1) << 2);
  for (let node = 0; node < nodes; node++) {
    if (heightOf(node) == FOREGROUND) continue;
    const deficit = load<f32>(at(balances, node)) < 0;
    store<i32>(at(heights, node), deficit ? 0 : unreached);
    if (deficit) store<i32>(at(frontier, reached++), node);
  }
  for (let next = 0; next < reached; next++) {
    const node = load<i32>(at(frontier, next));
    const height = heightOf(node);
    addToHeightCount(height, 1);
    for (let slot = load<i32>(at(offsets, node)); slot < load<i32>(at(offsets, node + 1)); slot++) {
      const other = load<i32>(at(neighbours, slot));
      if (heightOf(other) == unreached && load<f32>(at(residuals, load<i32>(at(reverseSlots, slot)))) > 0) {
        store<i32>(at(heights, other), height + 1);
        store<i32>(at(frontier, reached++), other);
      }
    }
  }
  for (let node = 0; node < nodes; node++) if (heightOf(node) == unreached) join(node);
}

/** Adds `amount · slope` to every balance, and queues the nodes that have a surplus. */
function lowerCosts(slopes: usize, amount: f32): void {
  for (let first = 0; first < nodes; first += 4) {
    const four = mulAdd(v128.load(at(slopes, first)), f32x4.splat(amount), v128.load(at(balances, first)));
    v128.store(at(balances, first), four);
    const undecided = i32x4.ne(v128.load(at(heights, first)), i32x4.splat(FOREGROUND));
    const active = v128.and(f32x4.gt(four, f32x4.splat(0)), undecided);
    for (let lanes = i32x4.bitmask(active); lanes != 0; lanes &= lanes - 1) enqueue(first + ctz(lanes));
  }
}

export function cutScratchSize(nodeCount: i32): i32 {
  return 5 * (nodeCount + 4);
}

/**
 * For each λ, falling, finds a foreground that minimises its cut plus the sum of `cost + λ · slope` over its nodes.
 * That of step k is the first `ends[k]` nodes of `order`. `capacities`, one per slot, are used up.
 */
export function solveParametricCut(
  nodeCount: i32,
  slotOffsets: usize,
  slotNeighbours: usize,
  slotReverses: usize,
  capacities: usize,
  costs: usize,
  slopes: usize,
  lambdas: usize,
  steps: i32,
  scratch: usize,
  order: usize,
  ends: usize,
): void {
  nodes = nodeCount;
  offsets = slotOffsets;
  neighbours = slotNeighbours;
  reverseSlots = slotReverses;
  residuals = capacities;
  joined = order;
  balances = scratch;
  heights = at(balances, nodes + 4);
  heightCounts = at(heights, nodes + 4);
  queue = at(heightCounts, nodes + 4);
  const frontier = at(queue, nodes + 4);
  joinedCount = queueHead = queueLength = 0;

  memory.fill(heights, 0, queue - heights);
  // The lanes past the last node take no part.
  v128.store(at(heights, nodes), i32x4.splat(FOREGROUND));
  store<i32>(heightCounts, nodes);
  for (let node = 0; node < nodes; node += 4) v128.store(at(balances, node), f32x4.neg(v128.load(at(costs, node))));

  let previousLambda: f32 = 0;
  let raises = 0;
  for (let step = 0; step < steps; step++) {
    const lambda = load<f32>(at(lambdas, step));
    lowerCosts(slopes, previousLambda - lambda);
    previousLambda = lambda;
    while (queueLength > 0) {
      const node = load<i32>(at(queue, queueHead));
      queueHead = queueHead + 1 < nodes ? queueHead + 1 : 0;
      queueLength--;
      raises += discharge(node);
      // Measuring costs about as much as raising every node once.
      if (raises > nodes) {
        measureHeights(frontier);
        raises = 0;
      }
    }
    store<i32>(at(ends, step), joinedCount);
  }
}
