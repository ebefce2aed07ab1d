import { findSuperpixels } from '@depthcut/superpixels';

// One grey, with a step in depth down the middle.
const [width, height] = [80, 60];
const color = new Uint8Array(3 * width * height).fill(128);
const depth = new Float32Array(width * height).map((_, pixel) => (pixel % width < 38 ? 1 : 3));

const { count, labels } = findSuperpixels({ width, height, color, depth }, { count: 40 });
const near = new Set(labels.filter((_, pixel) => pixel % width < 37));
const straddling = new Set(labels.filter((id, pixel) => pixel % width > 38 && near.has(id))).size;
console.log(JSON.stringify({ count, straddling }));
