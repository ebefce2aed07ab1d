// What the cache costs a first run, and what it saves later ones.
import { MACHINE, runDepthcut } from '../measure';
import { partOfSplit } from '../nyu';
import { scratchFolder } from '../places';
import { writeTable } from '../table';

export function timeCache(frames = '60'): void {
  const dataset = partOfSplit('val', Number(frames));
  const [cacheHome, out] = [scratchFolder(), scratchFolder()];
  const segment = (folder: string, home?: string, ...flags: string[]): number =>
    runDepthcut(['segment', ...dataset, '--workers', '1', '--out', folder, ...flags], 1, home).cpuSeconds;
  const runs = {
    '`--no-cache`': segment(scratchFolder()),
    'First run': segment(out, cacheHome),
    'The same command again': segment(out, cacheHome),
    'Again, into a new folder': segment(scratchFolder(), cacheHome),
    'With another resolver': segment(scratchFolder(), cacheHome, '--set', 'resolver=paint'),
  };
  const rows = Object.entries(runs).map(([name, seconds]) => [name, seconds.toFixed(2)]);
  writeTable('scaling.md', 'cache', [[`\`segment\`, ${frames} frames (${MACHINE})`, 'CPU seconds'], ...rows]);
}
