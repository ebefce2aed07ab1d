import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Pipeline } from '@depthcut/core';
import { openDataset, type Dataset } from '@depthcut/io/internal/node';
import { loadPipeline } from '@depthcut/presets';
import { figuresOf } from '../labelling/command';
import { scratchFolder, SHARED } from '../places';

const TABLETOP = join(SHARED, 'tabletop');

export function scenesOf(split: string): string[] {
  return readFileSync(join(TABLETOP, 'splits', `${split}.txt`), 'utf8')
    .trim()
    .split(/\s+/);
}

/** A model that is trained on some scenes, and other scenes to run it on. */
export async function trainOn(
  scenes: readonly string[],
  others: readonly string[],
  ...flags: string[]
): Promise<{ pipeline: Pipeline; dataset: Dataset }> {
  const folder = scratchFolder();
  for (const name of ['color', 'depth', 'labels', 'instances', 'camera.json', 'classes.csv'])
    symlinkSync(join(TABLETOP, name), join(folder, name));
  mkdirSync(join(folder, 'splits'));
  writeFileSync(join(folder, 'splits/seen.txt'), scenes.join('\n'));
  writeFileSync(join(folder, 'splits/unseen.txt'), others.join('\n'));
  const model = join(folder, 'model');
  figuresOf('train', folder, '--split', 'seen', '--no-hold-out', '--out', model, ...flags);
  return { pipeline: await loadPipeline({ model }), dataset: await openDataset(folder, { split: 'unseen' }) };
}
