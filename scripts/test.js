// `npm test`: sets up, then runs the tests. Arguments go to vitest.
import { ROOT, runNode, setUp } from './set-up.js';

setUp({ everything: true });
runNode('node_modules/vitest/vitest.mjs', ['run', ...process.argv.slice(2)], ROOT);
