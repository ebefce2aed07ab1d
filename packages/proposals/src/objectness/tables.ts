// What each superpixel and each adjacency slot adds to a region. Sums and maxima of these rows give all its features.
import { createMatrix, type Matrix, type Planes3, type Superpixels } from '@depthcut/core/internal';
import { superpixelMeans } from '@depthcut/kernels';
import { layoutOf, SIDE, type Layout } from '../layout';

export interface RankerScene {
  readonly superpixels: Superpixels;
  readonly strength: Float32Array;
  readonly lab: Planes3;
  /** Without it, the features of depth are 0. */
  readonly geometry?: { readonly z: Float32Array; readonly normals: Planes3; readonly roomPoints: Planes3 };
}

function numberColumns<const Name extends string>(names: readonly Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name, column) => [name, column])) as Record<Name, number>;
}

/** Per slot, each times the edge's length. A step is from the superpixel to its neighbour. */
export const SLOT = numberColumns([
  'length',
  'strength',
  'squaredStrength',
  'rootStrength',
  'aboveLow',
  'aboveMiddle',
  'aboveHigh',
  'colorStep',
  'inFront',
  'behind',
  'turn',
  'upward',
  'upwardStrength',
  'downward',
  'downwardStrength',
  'downwardFarther',
]);
export const SLOT_COLUMNS = 16;

/** Per superpixel. Moments are times its size; `all…` are sums of `SLOT` columns over all its slots. */
export const MEMBER = numberColumns([
  'area',
  'x',
  'y',
  'xx',
  'yy',
  'xy',
  'lightness',
  'greenRed',
  'blueYellow',
  'squaredLightness',
  'squaredChroma',
  'normalX',
  'normalY',
  'normalZ',
  'logDepth',
  'sideContact',
  'topContact',
  'bottomContact',
  'allLength',
  'allStrength',
  'allSquaredStrength',
  'allRootStrength',
  'allAboveLow',
  'allAboveMiddle',
  'allAboveHigh',
  'allColorStep',
]);
export const MEMBER_COLUMNS = 32;
const SLOT_COLUMNS_IN_MEMBER = 8;

/** The box; then the least (negated) and the greatest coordinates in the room; then those of ln z. */
export const PEAK = { box: 0, roomLeast: 4, roomGreatest: 7, nearest: 10, farthest: 11, columns: 12 };

const STRENGTH_LEVELS = { low: 0.15, middle: 0.35, high: 0.6 };
/** A step in ln z that counts fully as an occlusion. */
const FULL_STEP = 0.15;

interface Means extends Layout {
  readonly lab: Float32Array[];
  readonly normals: Float32Array[];
  readonly room: Float32Array[];
  readonly logDepth: Float32Array;
}

function measureMeans({ superpixels, lab, geometry }: RankerScene): Means {
  const planes = geometry ? [...lab, geometry.z, ...geometry.normals, ...geometry.roomPoints] : lab;
  const means = superpixelMeans(planes, superpixels);
  const from = (first: number, count: number): Float32Array[] =>
    Array.from({ length: count }, (_, index) => means[first + index] ?? new Float32Array(superpixels.count));
  return {
    ...layoutOf(superpixels),
    lab: from(0, 3),
    logDepth: from(3, 1)[0].map((z) => Math.log(z || 1)),
    normals: from(4, 3),
    room: from(7, 3),
  };
}

function distance([a, b, c]: Float32Array[], first: number, second: number): number {
  return Math.sqrt((a[first] - a[second]) ** 2 + (b[first] - b[second]) ** 2 + (c[first] - c[second]) ** 2);
}

function slotTable({ superpixels, strength: strengths }: RankerScene, means: Means): Matrix {
  const { offsets, neighbour, edge } = superpixels.adjacency;
  const table = createMatrix(neighbour.length, SLOT_COLUMNS);
  const { values } = table;
  for (let own = 0; own < superpixels.count; own++) {
    for (let slot = offsets[own]; slot < offsets[own + 1]; slot++) {
      const other = neighbour[slot];
      const length = superpixels.edges.length[edge[slot]];
      const strength = strengths[edge[slot]];
      const farther = Math.max(-1, Math.min(1, (means.logDepth[other] - means.logDepth[own]) / FULL_STEP));
      const [right, down] = [means.x[other] - means.x[own], means.y[other] - means.y[own]];
      const vertical = (length * down * down) / (right * right + down * down || 1);
      const row = slot * SLOT_COLUMNS;
      values[row + SLOT.length] = length;
      values[row + SLOT.strength] = length * strength;
      values[row + SLOT.squaredStrength] = length * strength * strength;
      values[row + SLOT.rootStrength] = length * Math.sqrt(strength);
      values[row + SLOT.aboveLow] = length * Number(strength > STRENGTH_LEVELS.low);
      values[row + SLOT.aboveMiddle] = length * Number(strength > STRENGTH_LEVELS.middle);
      values[row + SLOT.aboveHigh] = length * Number(strength > STRENGTH_LEVELS.high);
      values[row + SLOT.colorStep] = length * distance(means.lab, own, other);
      values[row + (farther > 0 ? SLOT.inFront : SLOT.behind)] = length * Math.abs(farther);
      values[row + SLOT.turn] = length * distance(means.normals, own, other);
      values[row + (down < 0 ? SLOT.upward : SLOT.downward)] = vertical;
      values[row + (down < 0 ? SLOT.upwardStrength : SLOT.downwardStrength)] = vertical * strength;
      if (down > 0) values[row + SLOT.downwardFarther] = vertical * farther;
    }
  }
  return table;
}

function memberTable({ width, height, count, sizes, adjacency }: Superpixels, means: Means, slots: Matrix): Matrix {
  const table = createMatrix(count, MEMBER_COLUMNS);
  const { values } = table;
  for (let own = 0; own < count; own++) {
    const size = sizes[own];
    const [x, y] = [means.x[own] - (width - 1) / 2, means.y[own] - (height - 1) / 2];
    const [lightness, greenRed, blueYellow] = [means.lab[0][own], means.lab[1][own], means.lab[2][own]];
    const row = own * MEMBER_COLUMNS;
    // A superpixel's own spread is taken as that of an evenly filled box.
    const boxWidth = means.boxes[4 * own + SIDE.right] + means.boxes[4 * own + SIDE.left] + 1;
    const boxHeight = means.boxes[4 * own + SIDE.bottom] + means.boxes[4 * own + SIDE.top] + 1;
    values[row + MEMBER.area] = size;
    values[row + MEMBER.x] = size * x;
    values[row + MEMBER.y] = size * y;
    values[row + MEMBER.xx] = size * (x * x + boxWidth ** 2 / 12);
    values[row + MEMBER.yy] = size * (y * y + boxHeight ** 2 / 12);
    values[row + MEMBER.xy] = size * x * y;
    values[row + MEMBER.lightness] = size * lightness;
    values[row + MEMBER.greenRed] = size * greenRed;
    values[row + MEMBER.blueYellow] = size * blueYellow;
    values[row + MEMBER.squaredLightness] = size * lightness ** 2;
    values[row + MEMBER.squaredChroma] = size * (greenRed ** 2 + blueYellow ** 2);
    for (let axis = 0; axis < 3; axis++) values[row + MEMBER.normalX + axis] = size * means.normals[axis][own];
    values[row + MEMBER.logDepth] = size * means.logDepth[own];
    values[row + MEMBER.sideContact] = means.contacts[4 * own + SIDE.left] + means.contacts[4 * own + SIDE.right];
    values[row + MEMBER.topContact] = means.contacts[4 * own + SIDE.top];
    values[row + MEMBER.bottomContact] = means.contacts[4 * own + SIDE.bottom];
    for (let slot = adjacency.offsets[own]; slot < adjacency.offsets[own + 1]; slot++) {
      for (let column = 0; column < SLOT_COLUMNS_IN_MEMBER; column++) {
        values[row + MEMBER.allLength + column] += slots.values[slot * SLOT_COLUMNS + column];
      }
    }
  }
  return table;
}

function peakTable(count: number, means: Means): Matrix {
  const table = createMatrix(count, PEAK.columns);
  for (let own = 0; own < count; own++) {
    const row = own * PEAK.columns;
    for (let side = 0; side < 4; side++) table.values[row + PEAK.box + side] = means.boxes[4 * own + side];
    for (let axis = 0; axis < 3; axis++) {
      table.values[row + PEAK.roomLeast + axis] = -means.room[axis][own];
      table.values[row + PEAK.roomGreatest + axis] = means.room[axis][own];
    }
    table.values[row + PEAK.nearest] = -means.logDepth[own];
    table.values[row + PEAK.farthest] = means.logDepth[own];
  }
  return table;
}

export interface Tables {
  readonly slots: Matrix;
  readonly members: Matrix;
  readonly peaks: Matrix;
}

export function buildTables(scene: RankerScene): Tables {
  const means = measureMeans(scene);
  const slots = slotTable(scene, means);
  return {
    slots,
    members: memberTable(scene.superpixels, means, slots),
    peaks: peakTable(scene.superpixels.count, means),
  };
}
