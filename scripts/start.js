// `npm start`: sets up, then runs the command in the caller's folder. With no arguments it runs the demo.
import { setUp } from './set-up.js';

setUp();
process.chdir(process.env.INIT_CWD ?? '.');
if (process.argv.length === 2) process.argv.push('demo');
await import('../apps/cli/dist/bin.js');
