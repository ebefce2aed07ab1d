import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NYU, scratchFolder } from './places';

/** At most `count` items, spread evenly. */
export function spread<Item>(items: readonly Item[], count: number): Item[] {
  const taken = Math.min(count, items.length);
  return Array.from({ length: taken }, (_, index) => items[Math.floor((index * items.length) / taken)]);
}

export function framesOfSplit(split: string): string[] {
  return readFileSync(join(NYU, 'splits', `${split}.txt`), 'utf8')
    .trim()
    .split(/\s+/);
}

/** The command's arguments for a dataset that holds `count` frames of a split of NYU. */
export function partOfSplit(split: string, count: number): string[] {
  return datasetOf(spread(framesOfSplit(split), count));
}

/** The same for these frames, and with `depth` false for their colour alone. */
export function datasetOf(frames: readonly string[], { depth = true } = {}): string[] {
  const folder = scratchFolder();
  for (const name of ['color', 'labels', 'camera.json', 'classes.csv', ...(depth ? ['depth'] : [])])
    symlinkSync(join(NYU, name), join(folder, name));
  mkdirSync(join(folder, 'splits'));
  writeFileSync(join(folder, 'splits/part.txt'), frames.join('\n'));
  return [folder, '--split', 'part'];
}
