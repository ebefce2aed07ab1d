// @ts-check
// Fast Point Feature Histograms (Rusu, Blodow and Beetz, 2009): how the surface bends around a point, from any viewpoint.

const BINS = 11;
/** A histogram for each of three angles. */
const COLUMNS = 3 * BINS;
/** Where neighbours are looked for in the image: two rings of eight, in radii. */
const PATTERN = Array.from({ length: 16 }, (_, index) => {
  const [angle, reach] = [(index * Math.PI) / 8, index % 2 ? 0.35 : 0.7];
  return [reach * Math.cos(angle), reach * Math.sin(angle)];
});

/** @type {import('@depthcut/core').PluginFactory} */
const plugin = ({ z, defineStage }) => ({
  name: 'depthcut-plugin-example',
  apiVersion: 1,
  stages: [
    defineStage({
      kind: 'descriptor',
      form: 'dense',
      id: 'fpfh',
      version: 1,
      description: 'Histograms of the angles between the normals of nearby points.',
      needs: ['view', 'points', 'normals'],
      options: z.strictObject({
        radius: z.number().positive().max(10).default(0.2).describe('How far neighbours may lie, in metres.'),
        step: z.int().min(1).max(64).default(4).describe('View pixels between sample points.'),
      }),
      create:
        ({ radius, step }) =>
        ({ view, points, normals }) => {
          const grid = sampleGrid(view, step);
          const samples = Array.from(grid.pixels, (pixel) => ({
            point: vectorAt(points, pixel),
            normal: vectorAt(normals.fine, pixel),
          }));
          const neighbours = samples.map((_, index) => findNeighbours(samples, index, grid, radius));
          const values = addNeighbours(pointHistograms(samples, neighbours), neighbours);
          return { pixels: grid.pixels, vectors: { rows: samples.length, columns: COLUMNS, values } };
        },
    }),
  ],
});

export default plugin;

/**
 * @typedef {import('@depthcut/core').Vector3} Vector
 * @typedef {{ point: Vector, normal: Vector }} Sample
 * @typedef {{ index: number, distance: number }} Neighbour
 * @typedef {{ columns: number, rows: number, focalLength: number, pixels: Int32Array }} Grid
 */

/** @type {(planes: import('@depthcut/core').Planes3, pixel: number) => Vector} */
const vectorAt = (planes, pixel) => [planes[0][pixel], planes[1][pixel], planes[2][pixel]];
/** @type {(a: Vector, b: Vector) => Vector} */
const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
/** @type {(a: Vector, b: Vector) => Vector} */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(view: import('@depthcut/core').View, step: number) => Grid} */
function sampleGrid({ width, height, camera }, step) {
  const [columns, rows] = [Math.ceil(width / step), Math.ceil(height / step)];
  const pixels = new Int32Array(columns * rows).map(
    (_, at) => step * (Math.floor(at / columns) * width + (at % columns)),
  );
  return { columns, rows, focalLength: camera.fx / step, pixels };
}

/**
 * The samples lie on an image grid, so the radius is projected onto it in place of a search in 3D.
 * @type {(samples: Sample[], centre: number, grid: Grid, radius: number) => Neighbour[]}
 */
function findNeighbours(samples, centre, { columns, rows, focalLength }, radius) {
  const { point } = samples[centre];
  const reach = (radius * focalLength) / point[2];
  const found = [];
  for (const [across, down] of PATTERN) {
    const column = (centre % columns) + Math.round(across * reach);
    const row = Math.floor(centre / columns) + Math.round(down * reach);
    if (column < 0 || column >= columns || row < 0 || row >= rows) continue;
    const index = row * columns + column;
    const line = minus(samples[index].point, point);
    const distance = Math.sqrt(dot(line, line));
    if (distance > 0 && distance <= radius) found.push({ index, distance });
  }
  return found;
}

/**
 * Each point's own histograms, of the paper's α, φ and θ towards its neighbours. Each sums to 1, or to 0 with none.
 * @type {(samples: Sample[], neighbours: Neighbour[][]) => Float32Array}
 */
function pointHistograms(samples, neighbours) {
  const histograms = new Float32Array(samples.length * COLUMNS);
  samples.forEach(({ point, normal }, centre) => {
    /** @type {(histogram: number, value: number) => void} For a value from −1 to 1. */
    const count = (histogram, value) => {
      const bin = Math.max(0, Math.min(BINS - 1, Math.floor((BINS * (value + 1)) / 2)));
      histograms[centre * COLUMNS + histogram * BINS + bin] += 1 / neighbours[centre].length;
    };
    for (const { index, distance } of neighbours[centre]) {
      const other = samples[index];
      const line = minus(other.point, point);
      // With the normal, these two make the Darboux frame. Both have the length `length`.
      const sideways = cross(line, normal);
      const onwards = cross(normal, sideways);
      const length = Math.sqrt(dot(sideways, sideways)) || 1;
      count(0, dot(sideways, other.normal) / length);
      count(1, dot(normal, line) / distance);
      count(2, Math.atan2(dot(onwards, other.normal) / length, dot(normal, other.normal)) / Math.PI);
    }
  });
  return histograms;
}

/**
 * Half a point's own histograms, and half its neighbours', the nearer counting more.
 * @type {(own: Float32Array, neighbours: Neighbour[][]) => Float32Array}
 */
function addNeighbours(own, neighbours) {
  const mixed = own.map((share) => share / 2);
  neighbours.forEach((around, centre) => {
    const total = around.reduce((sum, { distance }) => sum + 1 / distance, 0);
    for (const { index, distance } of around) {
      const weight = 1 / distance / total / 2;
      for (let bin = 0; bin < COLUMNS; bin++) mixed[centre * COLUMNS + bin] += weight * own[index * COLUMNS + bin];
    }
  });
  return mixed;
}
