const LONGER_SIDE = 160;

/** A small picture of a photo, with another picture of its size laid over it. */
export async function thumbnailOf(photo: ImageData, overlay?: ImageData): Promise<ImageData> {
  const scale = Math.min(1, LONGER_SIDE / Math.max(photo.width, photo.height));
  const [width, height] = [Math.ceil(photo.width * scale), Math.ceil(photo.height * scale)];
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = 'medium';
  for (const picture of [photo, ...(overlay ? [overlay] : [])])
    context.drawImage(await createImageBitmap(picture), 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}
