import type { Frame } from '@depthcut/core';
import { drawPhoto } from './draw';

const LONGER_SIDE = 160;

/** A small picture of a frame, with another picture of its size laid over it. */
export async function thumbnailOf(frame: Frame, overlay?: ImageData): Promise<ImageData> {
  const scale = Math.min(1, LONGER_SIDE / Math.max(frame.width, frame.height));
  const [width, height] = [Math.ceil(frame.width * scale), Math.ceil(frame.height * scale)];
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = 'medium';
  for (const picture of [drawPhoto(frame), ...(overlay ? [overlay] : [])])
    context.drawImage(await createImageBitmap(picture), 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}
