import { asciiAt, type InputFile } from '../input-file';
import type { DecodedColor, HostCodecs, RgbImage } from './raster';

/** The bytes of a PNG's header that say 8-bit RGBA, and where they lie. */
const RGBA_PNG = { text: 'IHDR', textAt: 12, layout: [8, 6], layoutAt: 24 };

/** How far into a file its colour profile is looked for. */
const HEAD_BYTES = 4096;

/** Colour only: depth and ids never pass through a canvas, which holds 8 bits. */
async function decodeColor({ bytes }: InputFile): Promise<DecodedColor> {
  const head = asciiAt(bytes, 0, HEAD_BYTES);
  const { text, textAt, layout, layoutAt } = RGBA_PNG;
  if (head.startsWith(text, textAt) && layout.every((value, index) => bytes[layoutAt + index] === value)) {
    // A canvas multiplies colour by alpha, which some cameras leave at 0.
    const { width, height, data } = (await import('fast-png')).decode(bytes);
    return { width, height, data: data as Uint8Array };
  }
  // As in the command, a profile is applied, but not a PNG's bare gamma.
  const colorSpaceConversion = /iCCP|ICC_PROFILE/.test(head) ? 'default' : 'none';
  const bitmap = await createImageBitmap(new Blob([bytes as BlobPart]), { colorSpaceConversion });
  const { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}

export function drawPhoto({ width, height, color }: RgbImage): ImageData {
  const picture = new ImageData(width, height);
  const pixels = new Uint32Array(picture.data.buffer);
  for (let pixel = 0, at = 0; pixel < pixels.length; pixel++, at += 3)
    pixels[pixel] = color[at] | (color[at + 1] << 8) | (color[at + 2] << 16) | (255 << 24);
  return picture;
}

async function encodeJpeg(image: RgbImage, quality = 88): Promise<Uint8Array> {
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d')?.putImageData(drawPhoto(image), 0, 0);
  const blob = await canvas.convertToBlob({ type: 'image/jpeg', quality: quality / 100 });
  return new Uint8Array(await blob.arrayBuffer());
}

export const browserCodecs: HostCodecs = { decodeColor, encodeJpeg };
