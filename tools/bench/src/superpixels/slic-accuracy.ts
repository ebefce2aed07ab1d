import { join } from 'node:path';
import { readIds } from '@depthcut/io/node';
import { tallySuperpixels, type SuperpixelTally } from '@depthcut/metrics/internal';
import { findSuperpixels } from '@depthcut/superpixels';
import { runPeer } from '../measure';
import { scratchFolder } from '../places';
import { writeTable } from '../table';
import { openNyu, SCORED_FRAMES } from './data';
import { SCORE_HEADINGS, scoreCells } from './scores';

export async function scoreSlic(count = SCORED_FRAMES): Promise<void> {
  const references = await openNyu(Number(count));
  const folder = scratchFolder();
  const { version } = runPeer<{ version: string }>('superpixels.py', [
    'slic',
    folder,
    ...references.map(({ color }) => color),
  ]);

  const names = ['`slic`', '`slic`, colour alone', `OpenCV ${version} SLIC`];
  const tallies = names.map((): SuperpixelTally[] => []);
  for (const { name, read } of references) {
    const { frame, truth } = await read();
    const results = [
      findSuperpixels(frame).labels,
      findSuperpixels({ ...frame, depth: undefined }).labels,
      (await readIds(join(folder, `${name}.png`))).ids,
    ];
    results.forEach((ids, row) => tallies[row].push(tallySuperpixels(ids, truth)));
  }
  writeTable('superpixels.md', 'slic', [
    [`Method (${references.length} frames)`, ...SCORE_HEADINGS],
    ...names.map((name, row) => [name, ...scoreCells(tallies[row])]),
  ]);
}
