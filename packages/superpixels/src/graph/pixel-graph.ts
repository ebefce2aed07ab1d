import { ConfigError, type EdgeWeight, type Frame, type Size } from '@depthcut/core/internal';
import { triple } from '@depthcut/geometry/internal';
import { blurInto, withArena, type Address, type Arena } from '@depthcut/kernels/internal';
import { kernels } from '../kernels';
import { createBands, type Bands } from './bands';

export type ColorImage = Size & Pick<Frame, 'color'>;

/** The weighted edges between neighbouring pixels, in the arena. */
export interface PixelGraph {
  readonly pixels: number;
  /** Per direction, how far an edge's second pixel comes after its first. */
  readonly steps: Int32Array;
  readonly bands: Bands;
}

/** Right, down, down and right, down and left. Equal weights are taken by their first pixel, then in this order. */
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [-1, 1],
];
/** Pixels that are handled at a time: few enough to stay in the cache. */
const RUN_LENGTH = 8192;
/** From one direction's weights to the next's. The kernels write a little past the end of a run. */
const RUN_STRIDE = RUN_LENGTH + 16;
/** Its band is never taken. */
const NO_EDGE = Infinity;

function blurredChannels(arena: Arena, image: ColorImage, sigma: number): [Address, Address, Address] {
  const pixels = image.width * image.height;
  const [bytes, sharp] = [arena.put(image.color), arena.allocate(pixels)];
  return triple((channel) => {
    const blurred = arena.allocate(pixels);
    kernels().extractChannel(bytes + channel, sharp, pixels);
    blurInto(sharp, blurred, image, sigma, Math.ceil(4 * sigma));
    return blurred;
  });
}

/** Weighs `count` pairs of pixels from `first` on, into the arena. */
type WeighRun = (first: number, step: number, weights: Address, count: number) => void;

function runWeigher(arena: Arena, image: ColorImage, weight: EdgeWeight, blur: number): WeighRun {
  const channels = blurredChannels(arena, image, blur);
  // Outside the arena, which a weight's own kernels may move.
  const buffer = new Float32Array(RUN_LENGTH);
  return (first, step, weights, count) => {
    const run = buffer.subarray(0, count);
    kernels().colorDistances(...channels, first, step, weights, count);
    run.set(arena.view(Float32Array, weights, count));
    weight.weigh(first, step, run);
    arena.write(weights, run);
    if (kernels().checkWeights(weights, count)) return;
    const wrong = run.find((value) => !(value >= 0 && value < Infinity));
    throw new ConfigError(`The edge weight gave ${wrong}. Weights must be finite and not negative.`);
  };
}

export function weighEdges(
  arena: Arena,
  image: ColorImage,
  weight: EdgeWeight,
  { blur, connectivity }: { blur: number; connectivity: number },
): PixelGraph {
  const { width, height } = image;
  const pixels = width * height;
  const directions = DIRECTIONS.slice(0, connectivity / 2);
  const steps = Int32Array.from(directions, ([across, down]) => across + down * width);
  const bands = createBands(arena, steps.length * pixels);

  withArena((scratch) => {
    const weighRun = runWeigher(scratch, image, weight, blur);
    const weights = scratch.allocate(steps.length * RUN_STRIDE);
    for (let first = 0; first < pixels; first += RUN_LENGTH) {
      const length = Math.min(RUN_LENGTH, pixels - first);
      directions.forEach(([across], direction) => {
        const address = weights + 4 * direction * RUN_STRIDE;
        const count = Math.max(Math.min(length, pixels - steps[direction] - first), 0);
        if (count > 0) weighRun(first, steps[direction], address, count);
        const plane = scratch.view(Float32Array, address, length).fill(NO_EDGE, count);
        if (across === 0) return;
        const side = across > 0 ? width - 1 : 0;
        for (let at = (side + width - (first % width)) % width; at < length; at += width) plane[at] = NO_EDGE;
      });
      kernels().fileEdges(weights, RUN_STRIDE, steps.length, first, length, bands.entries, bands.pool);
    }
  });
  return { pixels, steps, bands };
}
