// Usage: superpixels speed | superpixels nyu | superpixels objects | superpixels slic
import { scoreGraphOnNyu, scoreGraphOnObjects } from './graph-accuracy';
import { scoreSlic } from './slic-accuracy';
import { timeSuperpixels } from './speed';

const parts = new Map([
  ['speed', timeSuperpixels],
  ['nyu', scoreGraphOnNyu],
  ['objects', scoreGraphOnObjects],
  ['slic', scoreSlic],
]);

const part = parts.get(process.argv[2]);
if (part) await part();
else {
  console.error(`Name one part: ${[...parts.keys()].join(', ')}.`);
  process.exitCode = 2;
}
