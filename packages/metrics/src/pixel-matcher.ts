const FREE = -1;
const NO_TARGETS = new Int32Array(0);

/** Matches pixels one to one with nearby target pixels. Each matching starts from the last, as far as that still holds. */
export class PixelMatcher {
  /** The targets within reach of each pixel, nearest first, listed when first needed. */
  private readonly candidates: (Int32Array | undefined)[];
  private readonly offsets: (readonly [across: number, down: number])[] = [];
  private readonly targetAt: Int32Array;
  private readonly pixelOfTarget: Int32Array;
  private readonly targetOfPixel: Int32Array;
  /** In a search: the pixel from which each target was reached, or `FREE`. */
  private readonly reachedFrom: Int32Array;
  private readonly reached: Int32Array;

  constructor(
    targets: Int32Array,
    private readonly width: number,
    height: number,
    reach: number,
  ) {
    this.candidates = new Array<Int32Array | undefined>(width * height);
    this.targetAt = new Int32Array(width * height).fill(FREE);
    targets.forEach((pixel, target) => (this.targetAt[pixel] = target));
    this.targetOfPixel = new Int32Array(width * height).fill(FREE);
    this.pixelOfTarget = new Int32Array(targets.length).fill(FREE);
    this.reachedFrom = new Int32Array(targets.length);
    this.reached = new Int32Array(targets.length);
    const span = Math.floor(reach);
    for (let down = -span; down <= span; down++) {
      for (let across = -span; across <= span; across++)
        if (Math.hypot(across, down) <= reach) this.offsets.push([across, down]);
    }
    this.offsets.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  }

  /** The size of a largest matching of `pixels`, which `mask` marks. */
  match(pixels: Int32Array, mask: Uint8Array): number {
    let matched = 0;
    this.pixelOfTarget.forEach((pixel, target) => {
      if (pixel === FREE) return;
      if (mask[pixel]) matched++;
      else this.pixelOfTarget[target] = this.targetOfPixel[pixel] = FREE;
    });
    this.reachedFrom.fill(FREE);
    for (const pixel of pixels) if (this.targetOfPixel[pixel] === FREE && this.augment(pixel)) matched++;
    return matched;
  }

  hasPixel(target: number): boolean {
    return this.pixelOfTarget[target] !== FREE;
  }

  hasTarget(pixel: number): boolean {
    return this.targetOfPixel[pixel] !== FREE;
  }

  private candidatesOf(pixel: number): Int32Array {
    const { width, targetAt } = this;
    const x = pixel % width;
    const found = [];
    for (const offset of this.offsets) {
      const other = pixel + offset[1] * width + offset[0];
      const isInside = x + offset[0] >= 0 && x + offset[0] < width && other >= 0 && other < targetAt.length;
      if (isInside && targetAt[other] !== FREE) found.push(targetAt[other]);
    }
    return found.length > 0 ? Int32Array.from(found) : NO_TARGETS;
  }

  /** Searches breadth first for a chain of swaps that frees a target. What a vain search reached stays closed to later ones. */
  private augment(start: number): boolean {
    const { reached, reachedFrom, pixelOfTarget } = this;
    for (let next = -1, count = 0; next < count; next++) {
      const pixel = next < 0 ? start : pixelOfTarget[reached[next]];
      const targets = (this.candidates[pixel] ??= this.candidatesOf(pixel));
      for (let index = 0; index < targets.length; index++) {
        const target = targets[index];
        if (reachedFrom[target] !== FREE) continue;
        reachedFrom[target] = pixel;
        reached[count++] = target;
        if (pixelOfTarget[target] !== FREE) continue;
        this.swapBackFrom(target);
        while (count > 0) reachedFrom[reached[--count]] = FREE;
        return true;
      }
    }
    return false;
  }

  private swapBackFrom(last: number): void {
    for (let target = last; target !== FREE;) {
      const pixel = this.reachedFrom[target];
      const given = this.targetOfPixel[pixel];
      this.targetOfPixel[pixel] = target;
      this.pixelOfTarget[target] = pixel;
      target = given;
    }
  }
}
