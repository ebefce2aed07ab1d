import { denseSift } from '@depthcut/descriptors';
import { createDetail, createView } from '@depthcut/geometry';
import { openDataset, readFrame } from '@depthcut/io/node';
import { MACHINE, median, runPeer } from '../measure';
import { NYU } from '../places';
import { ratio, writeTable } from '../table';
import { cpuSeconds } from './cpu-time';

const FRAMES = 7;
const GRIDS = [
  { step: 4, binSize: 2 },
  { step: 4, binSize: 4 },
  { step: 4, binSize: 8 },
  { step: 8, binSize: 4 },
];

interface PeerResult {
  readonly milliseconds: number;
  readonly count: number;
  readonly version: string;
}

/** Dense SIFT beside OpenCV's, from a grey image in memory to descriptors in memory. */
export async function timeSift(): Promise<void> {
  const references = (await openDataset(NYU, { split: 'val' })).frames.slice(0, FRAMES);
  const frames = await Promise.all(references.map((reference) => readFrame(reference)));
  const images = frames.map((frame) => createDetail(frame, createView(frame)));
  const files = references.map(({ color }) => color);

  const rows: string[][] = [];
  let version = '';
  for (const grid of GRIDS) {
    const milliseconds = [...images, ...images].map((image) => {
      const start = cpuSeconds();
      denseSift(image, grid);
      return 1000 * (cpuSeconds() - start);
    });
    // The first pass warms up.
    const ours = median(milliseconds.slice(images.length));
    const peer = runPeer<PeerResult>('dense_sift.py', [String(grid.step), String(grid.binSize), ...files]);
    if (peer.count !== denseSift(images[0], grid).pixels.length) throw new Error('The two grids differ.');
    const times = [ours, peer.milliseconds].map((time) => `${time.toFixed(1)} ms`);
    rows.push([...[grid.step, grid.binSize, peer.count].map(String), ...times, ratio(peer.milliseconds, ours)]);
    version = peer.version;
  }
  writeTable('cpmc-o2p.md', 'sift', [
    ['Step', 'Cell', 'Descriptors', 'depthcut', `OpenCV ${version}`, `Ratio (${MACHINE})`],
    ...rows,
  ]);
}
