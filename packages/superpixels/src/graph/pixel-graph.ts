import { ConfigError, type EdgeWeight, type Frame, type Size } from '@depthcut/core';
import { triple } from '@depthcut/geometry';
import { blurInto, roundUp, withArena, type Address, type Arena } from '@depthcut/kernels';
import { kernels } from '../kernels';

export type ColorImage = Size & Pick<Frame, 'color'>;

/** The weighted edges between neighbouring pixels, in the arena. */
export interface PixelGraph {
  readonly pixels: number;
  /** Per direction, how far an edge's second pixel comes after its first. */
  readonly steps: Int32Array;
  /** A plane per direction, with a weight for each first pixel; negative where there is no edge. */
  readonly weights: Address;
  readonly stride: number;
}

/** Right, down, down and right, down and left. Equal weights are taken by their first pixel, then in this order. */
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [-1, 1],
];
/** Pixels that are handled at a time: few enough to stay in the cache. */
export const RUN_LENGTH = 16_384;
/** The kernels read and write this many weights at once. */
const BLOCK = 16;
const NO_EDGE = -1;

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
  const stride = roundUp(pixels, BLOCK) + BLOCK;
  const weights = arena.allocate(steps.length * stride);

  withArena((scratch) => {
    const channels = blurredChannels(scratch, image, blur);
    // Outside the arena, which a weight's own kernels may move.
    const buffer = new Float32Array(RUN_LENGTH);
    for (let first = 0; first < pixels; first += RUN_LENGTH) {
      steps.forEach((step, direction) => {
        const count = Math.min(RUN_LENGTH, pixels - step - first);
        if (count <= 0) return;
        const [address, run] = [weights + 4 * (direction * stride + first), buffer.subarray(0, count)];
        kernels().colorDistances(...channels, first, step, address, count);
        run.set(scratch.view(Float32Array, address, count));
        weight.weigh(first, step, run);
        scratch.write(address, run);
        if (kernels().checkWeights(address, count)) return;
        const wrong = run.find((value) => !(value >= 0 && value < Infinity));
        throw new ConfigError(`The edge weight gave ${wrong}. Weights must be finite and not negative.`);
      });
    }
  });

  directions.forEach(([across, down], direction) => {
    const plane = arena
      .view(Float32Array, weights + 4 * direction * stride, stride)
      .fill(NO_EDGE, (height - down) * width);
    if (across === 0) return;
    for (let pixel = across > 0 ? width - 1 : 0; pixel < pixels; pixel += width) plane[pixel] = NO_EDGE;
  });
  return { pixels, steps, weights, stride };
}
