import type { Frame, LabelledFrame, Size } from '@depthcut/core/internal';
import { resampleColor, resampleDepth, resampleLabels, resizeCamera } from '../resample';
import { sampleTruth } from './truth';

/** The same scene from a camera with more or fewer pixels. */
export function resizeFrame(frame: Frame, { width, height }: Size): Frame {
  const camera = resizeCamera(frame.camera, { width, height });
  const color = new Uint8Array(3 * width * height);
  resampleColor(frame, camera).forEach((plane, channel) => {
    for (let pixel = 0; pixel < plane.length; pixel++) color[3 * pixel + channel] = plane[pixel] + 0.5;
  });
  return { width, height, camera, color, depth: frame.depth && resampleDepth(frame.depth, frame, camera) };
}

export function resizeLabelledFrame({ frame, truth }: LabelledFrame, size: Size): LabelledFrame {
  const pixels = new Int32Array(truth.labels.length).map((_, pixel) => pixel);
  return { frame: resizeFrame(frame, size), truth: sampleTruth(truth, resampleLabels(pixels, truth, size), size) };
}

export function scaleSize({ width, height }: Size, factor: number): Size {
  return { width: Math.ceil(width * factor), height: Math.ceil(height * factor) };
}
