// CPMC-3D-O2P. Usage: paper sift | paper ablation [--train SPLIT] [--test SPLIT] [--frames N] [--set key.path=value]
import { parseArgs } from 'node:util';
import { runPart } from '../parts';
import { runAblation } from './ablation';
import { timeSift } from './sift';

await runPart({
  sift: timeSift,
  ablation(...args) {
    const { values } = parseArgs({
      args,
      options: {
        train: { type: 'string', default: 'train' },
        test: { type: 'string', default: 'test' },
        frames: { type: 'string', default: 'Infinity' },
        set: { type: 'string', multiple: true, default: [] },
      },
    });
    return runAblation({ ...values, frames: Number(values.frames) });
  },
});
