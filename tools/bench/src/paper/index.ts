// CPMC-3D-O2P. Usage: paper sift | paper ablation [--train SPLIT] [--test SPLIT] [--frames N] [--set key.path=value]
import { parseArgs } from 'node:util';
import { runAblation } from './ablation';
import { timeSift } from './sift';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    train: { type: 'string', default: 'train' },
    test: { type: 'string', default: 'test' },
    frames: { type: 'string', default: 'Infinity' },
    set: { type: 'string', multiple: true, default: [] },
  },
});

if (positionals[0] === 'sift') await timeSift();
else if (positionals[0] === 'ablation') await runAblation({ ...values, frames: Number(values.frames) });
else {
  console.error('Name one part: sift, ablation.');
  process.exitCode = 2;
}
