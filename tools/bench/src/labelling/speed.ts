// The command on one core and a folder of frames, beside peers that do less, and whose times leave out all files.
import { openDataset } from '@depthcut/io/node';
import { MACHINE, runDepthcut, runPeer } from '../measure';
import { partOfSplit, spread } from '../nyu';
import { NYU, scratchFolder } from '../places';
import { ratio, writeTable } from '../table';

const FOLDER_FRAMES = 327;
const PEER_FRAMES = 15;

export async function timeBesidePeers(): Promise<void> {
  const { frames } = await openDataset(NYU, { split: 'test' });
  const images = spread(frames, PEER_FRAMES).map(({ color }) => color);
  const folder = partOfSplit('test', FOLDER_FRAMES);
  const races = [
    { command: 'segment', peer: 'scikit-image VERSION `felzenszwalb`', script: ['felzenszwalb.py'] },
    {
      command: 'segment --model nyu40-realtime',
      peer: 'OpenCV VERSION graph segmentation',
      script: ['superpixels.py', 'graph', scratchFolder()],
    },
    { command: 'propose --top 300', peer: 'OpenCV VERSION fast selective search', script: ['selective_search.py'] },
  ];
  const rows = races.map(({ command, peer, script: [script, ...args] }) => {
    const theirs = runPeer<{ milliseconds: number; version: string }>(script, [...args, ...images]);
    const { seconds } = runDepthcut([...command.split(' '), ...folder, '--workers', '1', '--out', scratchFolder()]);
    const ours = (1000 * seconds) / FOLDER_FRAMES;
    return [
      `\`${command}\``,
      `${ours.toFixed(0)} ms`,
      peer.replace('VERSION', theirs.version),
      `${theirs.milliseconds.toFixed(0)} ms`,
      ratio(theirs.milliseconds, ours),
    ];
  });
  writeTable('results.md', 'speed', [[`One core (${MACHINE})`, 'A frame', 'Peer', 'A frame', 'Ratio'], ...rows]);
}
