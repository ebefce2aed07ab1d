import { createRandom, regionHas, regionsFromMembers } from '@depthcut/core/internal';
import geometry from '@depthcut/geometry';
import { buildSuperpixels } from '@depthcut/superpixels';
import { averageChannels } from '../src/channels/channel-means';
import { computeChannels } from '../src';
import { EXTENT_SHARES, regionQuantiles } from '../src/regional/quantiles';

/** The parts of the scene, with the view at the frame's own size. */
export function sceneOf(frame) {
  const scene = { frame, measuredDepth: frame.depth };
  for (const stage of geometry().stages.filter(({ kind }) => kind !== 'augmenter')) {
    const options = stage.options.parse(stage.kind === 'scene' ? { maxEnlargement: 1 } : {});
    scene[stage.gives ?? 'view'] = stage.create(options)(scene);
  }
  return scene;
}

/** A frame whose grey level and depth are functions of the pixel. */
export function paintFrame(width, height, grey, depth) {
  const at = (value) => (pixel) => value(pixel % width, Math.floor(pixel / width));
  return {
    width,
    height,
    color: Uint8Array.from({ length: 3 * width * height }, (_, index) => at(grey)(Math.floor(index / 3))),
    depth: Float32Array.from({ length: width * height }, (_, pixel) => at(depth)(pixel)),
    camera: { width, height, fx: width, fy: width, cx: (width - 1) / 2, cy: (height - 1) / 2, up: [0, -1, 0] },
  };
}

/** Adds square superpixels, random boundaries, and regions: one superpixel, all of them, and four random sets. */
export function withRegions(scene, side) {
  const random = createRandom('regions', side);
  const { width, height } = scene.view;
  const across = Math.ceil(width / side);
  const count = across * Math.ceil(height / side);
  const labels = Int32Array.from(
    { length: width * height },
    (_, pixel) => Math.floor(pixel / width / side) * across + Math.floor((pixel % width) / side),
  );
  const superpixels = buildSuperpixels({ width, height, count, labels });
  const sizes = [1, count, ...[0.05, 0.2, 0.5, 0.8].map((share) => Math.ceil(share * count))];
  const regions = regionsFromMembers(
    sizes.map((size) => random.sample(count, size)),
    count,
  );
  const channels = computeChannels(scene);
  return {
    ...scene,
    superpixels,
    regions,
    channels,
    channelMeans: averageChannels(channels, superpixels),
    boundaries: { strength: Float32Array.from({ length: superpixels.edges.count }, () => random.next()) },
    regionExtents: scene.roomPoints.map((plane) => regionQuantiles(plane, superpixels, regions, EXTENT_SHARES)),
  };
}

export function pixelsOf({ superpixels, regions }, region) {
  return [...superpixels.labels.keys()].filter((pixel) => regionHas(regions, region, superpixels.labels[pixel]));
}

export function rowOf({ columns, values }, row) {
  return [...values.subarray(row * columns, (row + 1) * columns)];
}

export function mean(values) {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function largestDifference(first, second) {
  return first.length === second.length
    ? Math.max(...first.map((value, index) => Math.abs(value - second[index])))
    : NaN;
}
