import type { InferenceInput, Size } from '@depthcut/core/internal';
import type { OnnxOptions } from './options';

/** How a graph takes its image. A side is absent where the graph leaves it open. */
export interface ImageInput extends Partial<Size> {
  readonly name: string;
  readonly channelsLast: boolean;
}

export function findImageInput(inputs: readonly InferenceInput[]): ImageInput {
  const [input] = inputs;
  if (inputs.length !== 1 || input.type !== 'float32' || input.shape.length !== 4) {
    const found = inputs.map((other) => `${other.type} [${other.shape.join(', ')}]`);
    throw new Error(`it must take one float32 image, [1, 3, height, width], and takes ${found.join(' and ')}.`);
  }
  const shape = input.shape.map((length) => (typeof length === 'number' && length > 0 ? length : undefined));
  const channelsLast = shape[3] === 3 && shape[1] !== 3;
  const [height, width] = shape.slice(channelsLast ? 1 : 2);
  return { name: input.name, channelsLast, width, height };
}

export function inputSize(input: ImageInput, view: Size, { side, patch }: OnnxOptions): Size {
  const scale = side / Math.max(view.width, view.height);
  const fit = (length: number): number => patch * Math.max(1, Math.round((length * scale) / patch));
  return { width: input.width ?? fit(view.width), height: input.height ?? fit(view.height) };
}
