// NYU frames at other sizes. In runs of many thousand, what grows with their number shows more plainly when each costs little.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Size } from '@depthcut/core/internal';
import { resizeLabelledFrame } from '@depthcut/geometry';
import { encodeCamera, encodeClasses, encodeIds } from '@depthcut/io';
import { encodeJpeg, openDataset, readLabelledFrame } from '@depthcut/io/node';
import { runDepthcut } from './measure';
import { spread } from './nyu';
import { NYU, scratchFolder } from './places';

const SIZE = { width: 32, height: 24 };
const DISTINCT_FRAMES = 20;
const EXTENSIONS = { color: 'jpg', depth: 'png', labels: 'png' };

/** A stage of every kind still runs, on a view of the small frames' own size. */
const SMALL_CONFIG = [
  'scene.focalLength=26',
  'superpixels={use: grid, size: 8}',
  'boundaries=gb',
  'proposals=hierarchy',
  'ranker={top: 4, trees: 2}',
  'descriptors=box',
  'regressor={hidden: 16, epochs: 1}',
  'train.copies=0',
];

/** The arguments that train a model with that config. */
export function smallTraining(dataset: string, out: string): string[] {
  const settings = SMALL_CONFIG.flatMap((setting) => ['--set', setting]);
  return ['train', dataset, '--out', out, '--from', 'none', '--no-hold-out', ...settings];
}

type Part = keyof typeof EXTENSIONS;
export type FrameFiles = Record<Part | 'camera' | 'classes', Uint8Array>;

/** The files of some frames of NYU's `val`, scaled to a size. */
export async function scaledFrames(size: Size = SIZE): Promise<FrameFiles[]> {
  const dataset = await openDataset(NYU, { split: 'val' });
  const table = await dataset.readClasses();
  const files = spread(dataset.frames, DISTINCT_FRAMES).map(async (reference) => {
    const { frame, truth } = resizeLabelledFrame(await readLabelledFrame(reference, table), size);
    const millimetres = Uint16Array.from(frame.depth ?? [], (metres) => 1000 * metres);
    return {
      color: await encodeJpeg(frame),
      depth: await encodeIds(millimetres, size),
      labels: await encodeIds(truth.labels, size),
      camera: encodeCamera(frame.camera),
      classes: encodeClasses(table.classes),
    };
  });
  return Promise.all(files);
}

/** A dataset of `count` frames, which are these linked again and again under new names. */
export function repeatedDataset(
  frames: readonly FrameFiles[],
  count: number,
  parts: readonly Part[] = ['color', 'depth', 'labels'],
): string {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'camera.json'), frames[0].camera);
  writeFileSync(join(folder, 'classes.csv'), frames[0].classes);
  for (const part of parts) {
    const pathOf = (index: number): string => join(folder, part, `${index}.${EXTENSIONS[part]}`);
    mkdirSync(join(folder, part));
    for (let index = 0; index < count; index++) {
      if (index < frames.length) writeFileSync(pathOf(index), frames[index][part]);
      else symlinkSync(pathOf(index % frames.length), pathOf(index));
    }
  }
  return folder;
}

/** The file of a model with the small config, trained on these frames. */
export function smallModel(frames: readonly FrameFiles[]): string {
  const model = join(scratchFolder(), 'small.safetensors');
  runDepthcut([...smallTraining(repeatedDataset(frames, frames.length), model), '--workers', '1']);
  return model;
}
