import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LabelledFrame } from '@depthcut/core/internal';
import { openDataset, readFrame, readIds, readLabelledFrame, type FrameReference } from '@depthcut/io/internal/node';
import { spread } from '../nyu';
import { NYU, SHARED } from '../places';

export const SCORED_FRAMES = '100';

/** `count` frames of the `val` split, spread evenly. */
export async function openNyu(count: number): Promise<(FrameReference & { read: () => Promise<LabelledFrame> })[]> {
  const dataset = await openDataset(NYU, { split: 'val' });
  const classes = await dataset.readClasses();
  return spread(dataset.frames, count).map((reference) => ({
    ...reference,
    read: () => readLabelledFrame(reference, classes),
  }));
}

const OBJECTS = join(SHARED, 'samples/uw-objects');
const OBJECTS_FOCAL_LENGTH = 570.3;

/** The truth has two objects: the masked one, and all the rest. */
async function readObjectCrop(stem: string): Promise<LabelledFrame> {
  const frame = await readFrame({ color: `${stem}_crop.png`, depth: `${stem}_depthcrop.png`, depthUnit: 0.001 });
  const { width, height } = frame;
  // The crop's corner in its 640×480 frame, counted from 1.
  const [left, top] = readFileSync(`${stem}_loc.txt`, 'utf8').split(',').map(Number);
  const camera = {
    width,
    height,
    fx: OBJECTS_FOCAL_LENGTH,
    fy: OBJECTS_FOCAL_LENGTH,
    cx: 320.5 - left,
    cy: 240.5 - top,
  };
  const objects = Int32Array.from((await readIds(`${stem}_maskcrop.png`)).ids, (inside) => (inside ? 1 : 2));
  return {
    frame: { ...frame, camera },
    truth: { width, height, objects, objectCount: 2, labels: Uint16Array.from(objects) },
  };
}

export function readObjects(): Promise<LabelledFrame[]> {
  const stems = readdirSync(OBJECTS).flatMap((file) => /^(.+)_loc\.txt$/.exec(file)?.[1] ?? []);
  return Promise.all(stems.map((stem) => readObjectCrop(join(OBJECTS, stem))));
}
