import type { Superpixels } from '@depthcut/core';
import type { Layout } from '../layout';
import type { Colors } from './color-model';

export interface SeedScene {
  readonly superpixels: Superpixels;
  readonly strength: Float32Array;
  readonly layout: Layout;
  /** Each superpixel's mean colour, computed when first asked for. */
  colors(): Colors;
}

/** In view pixels. */
export type Point = readonly [x: number, y: number];

/** The centres of `perSide`² cells that tile the view. */
export function gridPoints({ width, height }: Superpixels, perSide: number): Point[] {
  return Array.from({ length: perSide ** 2 }, (_, cell) => [
    (((cell % perSide) + 0.5) * width) / perSide,
    ((Math.floor(cell / perSide) + 0.5) * height) / perSide,
  ]);
}

export function superpixelAt({ width, labels }: Superpixels, [x, y]: Point): number {
  return labels[Math.floor(y) * width + Math.floor(x)];
}

export function superpixelsWhere({ count }: Superpixels, test: (superpixel: number) => boolean): number[] {
  const members = [];
  for (let own = 0; own < count; own++) if (test(own)) members.push(own);
  return members;
}

/** The superpixels centred in a square, and the one under its centre. `side` is a share of the view's longer side. */
export function inSquare({ superpixels, layout }: SeedScene, centre: Point, side: number): number[] {
  const reach = (side * Math.max(superpixels.width, superpixels.height)) / 2;
  const [x, y] = centre;
  const middle = superpixelAt(superpixels, centre);
  return superpixelsWhere(
    superpixels,
    (own) => own === middle || (Math.abs(layout.y[own] - y) <= reach && Math.abs(layout.x[own] - x) <= reach),
  );
}

/** The pixels that a superpixel has on some sides of the view. */
export function contact({ contacts }: Layout, superpixel: number, sides: readonly number[]): number {
  return sides.reduce((sum, side) => sum + contacts[4 * superpixel + side], 0);
}

export function touching({ superpixels, layout }: SeedScene, sides: readonly number[]): number[] {
  return superpixelsWhere(superpixels, (own) => contact(layout, own, sides) > 0);
}
