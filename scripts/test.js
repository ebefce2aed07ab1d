// `npm test`: sets up, then runs the tests. Arguments go to vitest.
import { spawnSync } from 'node:child_process';
import { ROOT, setUp } from './set-up.js';

setUp({ everything: true });
const args = ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit' }).status ?? 1;
