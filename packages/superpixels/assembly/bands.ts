// Edges are filed in *bands* of weight, a quarter of an octave each, by the top bits of the weight.
//
// An edge is eight bytes: the bits of its weight, which sort as the weight does, then 4 · its first pixel + its direction.
// A band is a chain of chunks of edges; the address of the next follows each. Its entry in `bands` has four words: where
// its next edge goes, where that chunk ends, the address of its first chunk, and how many chunks it has.
import { at } from '../../kernels/assembly/simd';

/** A weight's bits below its band's number. */
export const BAND_SHIFT = 21;
export const EDGE_BYTES: usize = 8;
const END = 4;
const FIRST_CHUNK = 8;
const CHUNK_COUNT = 12;

// @inline
function entryOf(bands: usize, band: i32): usize {
  return at(bands, 4 * band);
}

export function clearBands(bands: usize, count: i32): void {
  for (let band = 0; band < count; band++) {
    const entry = entryOf(bands, band);
    v128.store(entry, i32x4(<i32>entry + FIRST_CHUNK, <i32>entry + FIRST_CHUNK, 0, 0));
  }
}

export function countChunks(bands: usize, band: i32): i32 {
  return load<i32>(entryOf(bands, band), CHUNK_COUNT);
}

/** Where the address of the band's first chunk lies. That of each later one lies at the end of the one before. */
// @inline
export function firstLink(bands: usize, band: i32): usize {
  return entryOf(bands, band) + FIRST_CHUNK;
}

/** Where a chunk's edges end. `left` counts it and the chunks after it. */
// @inline
export function chunkEnd(bands: usize, band: i32, pool: usize, chunk: usize, left: i32): usize {
  return left > 1 ? chunk + load<usize>(pool, 4) : load<usize>(entryOf(bands, band));
}

/** Appends an edge to its band. `pool` holds the address of the first free chunk, and the bytes of edges in a chunk. */
// @inline
function fileEdge(bits: u32, id: i32, bands: usize, pool: usize): void {
  const entry = entryOf(bands, bits >> BAND_SHIFT);
  let place = load<usize>(entry);
  if (place == load<usize>(entry, END)) {
    const chunk = load<usize>(pool);
    const end = chunk + load<usize>(pool, 4);
    store<usize>(place, chunk);
    store<usize>(entry, end, END);
    store<i32>(entry, load<i32>(entry, CHUNK_COUNT) + 1, CHUNK_COUNT);
    store<usize>(pool, end + EDGE_BYTES);
    place = chunk;
  }
  store<u32>(place, bits);
  store<i32>(place, id, 4);
  store<usize>(entry, place + EDGE_BYTES);
}

/** Files the edges of `count` pixels from `first` on. Each direction has a plane of `weights`, `stride` values apart. */
export function fileEdges(
  weights: usize,
  stride: i32,
  directions: i32,
  first: i32,
  count: i32,
  bands: usize,
  pool: usize,
): void {
  for (let weight = weights, id = 4 * first; id < 4 * (first + count); weight += 4, id += 4) {
    fileEdge(load<u32>(weight), id, bands, pool);
    fileEdge(load<u32>(at(weight, stride)), id + 1, bands, pool);
    if (directions == 2) continue;
    fileEdge(load<u32>(at(weight, 2 * stride)), id + 2, bands, pool);
    fileEdge(load<u32>(at(weight, 3 * stride)), id + 3, bands, pool);
  }
}

/** Where `treeOf` holds the first pixel of an edge. */
// @inline
export function firstEnd(treeOf: usize, id: i32): usize {
  return treeOf + <usize>(id & ~3);
}

// @inline
export function secondEnd(first: usize, steps: usize, id: i32): usize {
  return at(first, load<i32>(at(steps, id & 3)));
}

/** 0 if both pixels are in one tree, else 1. */
// @inline
export function areApart(one: i32, other: i32, lone: i32): usize {
  return usize(one != other) | usize(one == lone);
}

/** Moves a pixel one tree nearer to its root, which is nearly always the root itself. */
// @inline
function climb(pixel: usize, parents: usize): i32 {
  const tree = load<i32>(at(parents, load<i32>(pixel)));
  store<i32>(pixel, tree);
  return tree;
}

/** Copies a band to `edges`, less those that plainly lie inside a tree, and returns their number. */
export function collectEdges(
  bands: usize,
  band: i32,
  pool: usize,
  steps: usize,
  treeOf: usize,
  parents: usize,
  lone: i32,
  edges: usize,
): i32 {
  let kept = edges;
  for (let left = countChunks(bands, band), end = firstLink(bands, band); left > 0; left--) {
    const chunk = load<usize>(end);
    end = chunkEnd(bands, band, pool, chunk, left);
    for (let edge = chunk; edge < end; edge += EDGE_BYTES) {
      const id = load<i32>(edge, 4);
      const first = firstEnd(treeOf, id);
      const one = climb(first, parents);
      const other = climb(secondEnd(first, steps, id), parents);
      store<u64>(kept, load<u64>(edge));
      kept += EDGE_BYTES * areApart(one, other, lone);
    }
  }
  return <i32>((kept - edges) / EDGE_BYTES);
}
