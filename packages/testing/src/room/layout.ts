import type { Random, Vector3 } from '@depthcut/core/internal';
import { bed, cabinet, chair, lamp, nightStand, picture, pillow, table } from './furniture';
import { fabric, paint, painting, planks, wood, type Rgb } from './materials';
import { box, item, type Item } from './solids';

export interface Layout {
  readonly items: readonly Item[];
  readonly light: Vector3;
  readonly eye: Vector3;
  /** Radians to the left, and down, from looking straight at the far wall. */
  readonly yaw: number;
  readonly pitch: number;
}

const WALL_COLORS: Rgb[] = [
  [226, 216, 196],
  [212, 214, 210],
  [222, 208, 178],
  [200, 208, 204],
];
const WOOD_COLORS: Rgb[] = [
  [150, 100, 58],
  [112, 68, 42],
  [178, 132, 84],
  [92, 58, 40],
];
const CLOTH_COLORS: Rgb[] = [
  [96, 118, 160],
  [160, 78, 76],
  [120, 140, 110],
  [188, 170, 150],
];
const LINEN: Rgb = [236, 232, 224];
const ROOM_LENGTH = 5.5;
const WALL_THICKNESS = 0.1;

/** A bedroom, seen from its near end. Lengths are in metres. */
export function layOutRoom(random: Random): Layout {
  const between = (low: number, high: number): number => low + (high - low) * random.next();
  const pick = (colors: Rgb[]): Rgb => colors[random.below(colors.length)];

  const [width, height] = [between(4.9, 5.3), between(2.4, 2.6)];
  const wall = paint(pick(WALL_COLORS));
  const frame = wood(pick(WOOD_COLORS));
  const dining = wood(pick(WOOD_COLORS));
  const cloth = pick(CLOTH_COLORS);
  const [bedLeft, bedWidth, bedHeight] = [between(1.25, 1.5), between(1.4, 1.6), between(0.52, 0.62)];
  const standLeft = bedLeft - 0.6;
  const standHeight = between(0.55, 0.65);
  const [tableLeft, tableBack] = [bedLeft + bedWidth + between(0.75, 0.85), between(1.1, 1.4)];

  const across = [0, width] as const;
  const along = [0, ROOM_LENGTH] as const;
  const upright = [0, height] as const;
  const behind = [-WALL_THICKNESS, 0] as const;
  const items = [
    item('floor', box(across, behind, along, planks(pick(WOOD_COLORS.slice(0, 3))))),
    item('ceiling', box(across, [height, height + WALL_THICKNESS], along, paint(LINEN))),
    item('wall', box(across, upright, behind, wall), box(across, [0, 0.09], [0, 0.015], paint(LINEN))),
    item('wall', box(behind, upright, along, wall), box([0, 0.015], [0, 0.09], along, paint(LINEN))),
    item('wall', box([width, width + WALL_THICKNESS], upright, along, wall)),
    bed(bedLeft, bedWidth, bedHeight, frame, fabric(cloth, LINEN)),
    ...[0.25, 0.75].map((share) => pillow(bedLeft + share * bedWidth, bedHeight, fabric(LINEN, LINEN))),
    nightStand(standLeft, standHeight, frame),
    lamp(standLeft + 0.24, standHeight),
    cabinet(between(0.8, 1.1), between(1.5, 1.95), wood(pick(WOOD_COLORS))),
    picture(bedLeft + bedWidth / 2, between(1.35, 1.45), between(0.7, 1), between(0.5, 0.6), painting(random)),
    table(tableLeft, tableBack, dining),
    chair(tableLeft - 0.42, tableBack + 0.15, dining, paint(cloth)),
  ];
  return {
    items,
    light: [between(2, 3), height - 0.25, between(2.4, 3)],
    eye: [between(3.1, 3.6), between(1.3, 1.5), between(4, 4.4)],
    yaw: between(0.25, 0.36),
    pitch: between(0.13, 0.2),
  };
}
