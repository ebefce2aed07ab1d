import { readFileSync } from 'node:fs';
import { decodeTensors, selectRows } from '@depthcut/core/internal';
import { loadPipeline } from '@depthcut/presets';
import { CASES, patternFrame, REFERENCE_FILE } from './reference/cases';

export async function describeFrames(frames, options, host?) {
  const pipeline = await loadPipeline({ model: null, config: { descriptors: [{ use: 'dinov2', ...options }] }, host });
  const results = [];
  for (const frame of frames) results.push(await pipeline.open(frame).get('dinov2'));
  await pipeline.dispose();
  return results;
}

/** The stage's features of a stored case, and those of `transformers`: the summary, and then the stored patches. */
export async function besideReference(name, precision, host?) {
  const { width, height, blocks, stride } = CASES[name];
  const options = { side: width, blocks, precision };
  const [{ vectors, summary }] = await describeFrames([patternFrame(width, height)], options, host);
  const stored = Array.from({ length: Math.ceil(vectors.rows / stride) }, (_, index) => index * stride);
  return {
    ours: Float32Array.from([...summary, ...selectRows(vectors, stored).values]),
    theirs: decodeTensors(readFileSync(REFERENCE_FILE)).tensors[name].subarray(vectors.columns - summary.length),
  };
}

export const largestDifference = (first, second) =>
  first.reduce((largest, value, at) => Math.max(largest, Math.abs(value - second[at])), 0);

/** The mean cosine between the vectors of `length` values that two arrays hold. */
export function meanCosine(first, second, length) {
  let sum = 0;
  for (let start = 0; start < first.length; start += length) {
    const [a, b] = [first, second].map((values) => values.subarray(start, start + length));
    sum += a.reduce((dot, value, at) => dot + value * b[at], 0) / Math.hypot(...a) / Math.hypot(...b);
  }
  return (sum * length) / first.length;
}
