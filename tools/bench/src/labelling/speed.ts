// Labelling on one core, through the command and the library, beside a peer that only makes superpixels.
import { join } from 'node:path';
import { resizeFrame } from '@depthcut/geometry';
import { openDataset, readFrame } from '@depthcut/io/node';
import { loadPipeline } from '@depthcut/presets';
import { MACHINE, medianMilliseconds, runDepthcut, runPeer } from '../measure';
import { partOfSplit, spread } from '../nyu';
import { NYU, scratchFolder } from '../places';
import { ratio, writeTable } from '../table';

const FOLDER_FRAMES = 200;
const CALL_FRAMES = 20;
const SIZES = [
  { width: 160, height: 120 },
  { width: 640, height: 480 },
  { width: 1920, height: 1440 },
];

export async function timeLabelling(): Promise<void> {
  const references = spread((await openDataset(NYU, { split: 'test' })).frames, CALL_FRAMES);
  const peer = runPeer<{ milliseconds: number; version: string }>(
    'felzenszwalb.py',
    references.map(({ color }) => color),
  );
  const rows = [[`scikit-image ${peer.version} \`felzenszwalb\`, the call alone`, peer.milliseconds.toFixed(0), '']];
  const addRow = (name: string, milliseconds: number, comparable: boolean): void =>
    void rows.push([name, milliseconds.toFixed(0), comparable ? ratio(peer.milliseconds, milliseconds) : '']);

  const segment = (input: string[]): number =>
    1000 * runDepthcut(['segment', ...input, '--workers', '1', '--out', scratchFolder()]).seconds;
  addRow(
    `\`segment\` on a folder of ${FOLDER_FRAMES}, with files and start-up`,
    segment(partOfSplit('test', FOLDER_FRAMES)) / FOLDER_FRAMES,
    true,
  );
  const [{ color, depth = '' }] = references;
  addRow('`segment` on one frame, with start-up', segment([color, depth, '--camera', join(NYU, 'camera.json')]), false);

  const pipeline = await loadPipeline();
  const frames = await Promise.all(references.map((reference) => readFrame(reference)));
  for (const size of SIZES) {
    const milliseconds = await medianMilliseconds(
      frames.map((frame) => resizeFrame(frame, size)),
      (frame) => pipeline.segment(frame),
    );
    addRow(`\`pipeline.segment\`, ${size.width}×${size.height}`, milliseconds, size.width === frames[0].width);
  }
  writeTable('results.md', 'speed', [[`One core (${MACHINE})`, 'ms a frame', 'Ratio'], ...rows]);
}
