// `npm test`: sets up, then runs the quick tests. Arguments go to vitest, and a path finds long tests too.
import { spawnSync } from 'node:child_process';
import { ROOT, setUp } from './set-up.js';

setUp({ everything: true });
const { parseCLI } = await import('vitest/node');
const args = ['run', ...process.argv.slice(2)];
const { filter, options } = parseCLI(['vitest', ...args]);
if (filter.length === 0 && !options.project) args.push('--project', 'quick');
const vitest = spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', ...args], {
  cwd: ROOT,
  stdio: 'inherit',
});
process.exitCode = vitest.status ?? 1;
