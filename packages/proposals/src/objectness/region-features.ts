import { createMatrix, type Matrix, type RegionSet, type Size } from '@depthcut/core/internal';
import { SIDE } from '../layout';
import type { PlacedRegions } from '../overlap-graph';
import { EXTREME, measureRegions, type RegionMeasures } from './measure-regions';
import { buildTables, MEMBER, MEMBER_COLUMNS, PEAK, SLOT, SLOT_COLUMNS, type RankerScene } from './tables';

const FEATURE_COLUMNS = 60;

/** Each group writes its features of one region from `column` on, and returns the next column. */
type FeatureGroup = (
  measures: RegionMeasures,
  region: number,
  view: Size,
  values: Float32Array,
  column: number,
) => number;

const shape: FeatureGroup = ({ members, outlines, peaks }, region, { width, height }, values, column) => {
  const sums = region * MEMBER_COLUMNS;
  const box = region * PEAK.columns + PEAK.box;
  const area = members[sums + MEMBER.area];
  const [x, y] = [members[sums + MEMBER.x] / area, members[sums + MEMBER.y] / area];
  const xx = members[sums + MEMBER.xx] / area - x * x;
  const yy = members[sums + MEMBER.yy] / area - y * y;
  const xy = members[sums + MEMBER.xy] / area - x * y;
  const determinant = Math.max(xx * yy - xy * xy, 1e-3);
  const boxWidth = peaks[box + SIDE.right] + peaks[box + SIDE.left] + 1;
  const boxHeight = peaks[box + SIDE.bottom] + peaks[box + SIDE.top] + 1;
  const contact =
    members[sums + MEMBER.sideContact] + members[sums + MEMBER.topContact] + members[sums + MEMBER.bottomContact];
  const perimeter = outlines[region * SLOT_COLUMNS + SLOT.length] + contact;
  values[column++] = area / (width * height);
  values[column++] = Math.abs(x) / width;
  values[column++] = y / height;
  values[column++] = boxWidth / width;
  values[column++] = boxHeight / height;
  values[column++] = boxWidth / boxHeight;
  values[column++] = -peaks[box + SIDE.top] / height;
  values[column++] = peaks[box + SIDE.bottom] / height;
  values[column++] = area / (boxWidth * boxHeight);
  values[column++] = area / Math.sqrt(determinant);
  values[column++] = determinant / (xx + yy) ** 2;
  values[column++] = perimeter / Math.sqrt(area);
  values[column++] = perimeter / (boxWidth + boxHeight);
  values[column++] = contact / perimeter;
  values[column++] = members[sums + MEMBER.topContact] / boxWidth;
  values[column++] = members[sums + MEMBER.bottomContact] / boxWidth;
  return column;
};

const contour: FeatureGroup = ({ members, outlines, extremes }, region, _, values, column) => {
  const outline = region * SLOT_COLUMNS;
  const all = region * MEMBER_COLUMNS + MEMBER.allLength;
  const length = outlines[outline + SLOT.length] || 1;
  const innerLength = members[all + SLOT.length] - outlines[outline + SLOT.length] || 1;
  for (let measure = SLOT.strength; measure <= SLOT.colorStep; measure++) {
    values[column++] = outlines[outline + measure] / length;
    values[column++] = (members[all + measure] - outlines[outline + measure]) / innerLength;
  }
  const strength = outlines[outline + SLOT.strength];
  const innerStrength = members[all + SLOT.strength] - strength;
  const rootArea = Math.sqrt(members[region * MEMBER_COLUMNS + MEMBER.area]);
  values[column++] = strength / length - innerStrength / innerLength;
  values[column++] = innerStrength / (strength + 1);
  values[column++] = (length - strength) / rootArea;
  values[column++] = (length - outlines[outline + SLOT.aboveLow]) / rootArea;
  values[column++] = (members[all + SLOT.aboveMiddle] - outlines[outline + SLOT.aboveMiddle]) / rootArea;
  values[column++] = (members[all + SLOT.squaredStrength] - outlines[outline + SLOT.squaredStrength]) / rootArea;
  values[column++] = outlines[outline + SLOT.upwardStrength] / (outlines[outline + SLOT.upward] || 1);
  values[column++] = outlines[outline + SLOT.downwardStrength] / (outlines[outline + SLOT.downward] || 1);
  const own = region * EXTREME.columns;
  values[column++] = extremes[own + EXTREME.strongestInside];
  values[column++] = extremes[own + EXTREME.weakestOutline];
  values[column++] = extremes[own + EXTREME.strongestOutline];
  values[column++] = strength / length - extremes[own + EXTREME.strongestInside];
  return column;
};

const color: FeatureGroup = ({ members }, region, _, values, column) => {
  const sums = region * MEMBER_COLUMNS;
  const area = members[sums + MEMBER.area];
  const lightness = members[sums + MEMBER.lightness] / area;
  const squaredChroma = (members[sums + MEMBER.greenRed] / area) ** 2 + (members[sums + MEMBER.blueYellow] / area) ** 2;
  values[column++] = lightness;
  values[column++] = squaredChroma;
  values[column++] = members[sums + MEMBER.squaredLightness] / area - lightness ** 2;
  values[column++] = members[sums + MEMBER.squaredChroma] / area - squaredChroma;
  return column;
};

const geometry: FeatureGroup = ({ members, outlines, peaks }, region, { width, height }, values, column) => {
  const sums = region * MEMBER_COLUMNS;
  const outline = region * SLOT_COLUMNS;
  const peak = region * PEAK.columns;
  const area = members[sums + MEMBER.area];
  const length = outlines[outline + SLOT.length] || 1;
  const logDepth = members[sums + MEMBER.logDepth] / area;
  const normal = sums + MEMBER.normalX;
  const along = peaks[peak + PEAK.roomGreatest] + peaks[peak + PEAK.roomLeast];
  const across = peaks[peak + PEAK.roomGreatest + 2] + peaks[peak + PEAK.roomLeast + 2];
  values[column++] = logDepth;
  values[column++] = (area / (width * height)) * Math.exp(2 * logDepth);
  values[column++] = peaks[peak + PEAK.farthest] + peaks[peak + PEAK.nearest];
  values[column++] = (members[normal] ** 2 + members[normal + 1] ** 2 + members[normal + 2] ** 2) / area ** 2;
  values[column++] = members[sums + MEMBER.normalY] / area;
  values[column++] = -peaks[peak + PEAK.roomLeast + 1];
  values[column++] = peaks[peak + PEAK.roomGreatest + 1];
  values[column++] = peaks[peak + PEAK.roomGreatest + 1] + peaks[peak + PEAK.roomLeast + 1];
  values[column++] = Math.max(along, across);
  values[column++] = Math.min(along, across);
  values[column++] = outlines[outline + SLOT.inFront] / length;
  values[column++] = outlines[outline + SLOT.behind] / length;
  values[column++] = outlines[outline + SLOT.turn] / length;
  values[column++] = outlines[outline + SLOT.downwardFarther] / (outlines[outline + SLOT.downward] || 1);
  return column;
};

export interface DescribedRegions extends PlacedRegions {
  readonly features: Matrix;
}

/** Shape, contour, colour and geometry of regions, none empty, in time that grows with their superpixels alone. */
export function describeRegions(regions: RegionSet, scene: RankerScene): DescribedRegions {
  const { superpixels } = scene;
  const measures = measureRegions(regions, superpixels, scene.strength, buildTables(scene));
  const features = createMatrix(regions.count, FEATURE_COLUMNS);
  const areas = new Float32Array(regions.count);
  const boxes = new Float32Array(4 * regions.count);
  for (let region = 0; region < regions.count; region++) {
    let column = shape(measures, region, superpixels, features.values, region * FEATURE_COLUMNS);
    column = contour(measures, region, superpixels, features.values, column);
    column = color(measures, region, superpixels, features.values, column);
    geometry(measures, region, superpixels, features.values, column);
    areas[region] = measures.members[region * MEMBER_COLUMNS + MEMBER.area];
    for (let side = 0; side < 4; side++)
      boxes[4 * region + side] = measures.peaks[region * PEAK.columns + PEAK.box + side];
  }
  return { regions, features, areas, boxes };
}
