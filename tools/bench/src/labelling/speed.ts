// The command on one core and a folder of frames, beside peers that do less, and whose times leave out all files.
import { openDataset } from '@depthcut/io/node';
import { timeDepthcut, timePeer } from '../background';
import { MACHINE } from '../measure';
import { partOfSplit, spread } from '../nyu';
import { NYU, scratchFolder } from '../places';
import { ratio, writeTable } from '../table';
import { race } from '../turns';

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
  const rows = [];
  for (const { command, peer, script } of races) {
    const args = [...command.split(' '), ...folder, '--workers', '1'];
    let version = '';
    const [ours, theirs] = await race([
      async (side) => (1000 * (await timeDepthcut(side, [...args, '--out', scratchFolder()]))) / FOLDER_FRAMES,
      async (side) => {
        const times = await timePeer(side, script[0], [...script.slice(1), ...images]);
        version = times.version;
        return times.milliseconds;
      },
    ]);
    const [ourTime, theirTime] = [ours, theirs].map((time) => `${time.toFixed(0)} ms`);
    rows.push([`\`${command}\``, ourTime, peer.replace('VERSION', version), theirTime, ratio(theirs, ours)]);
  }
  writeTable('results.md', 'speed', [[`One core (${MACHINE})`, 'A frame', 'Peer', 'A frame', 'Ratio'], ...rows]);
}
