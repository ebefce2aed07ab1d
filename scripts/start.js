// `npm start`: sets up, then runs the command in the caller's folder. With no arguments it runs the demo.
import { runNode, setUp } from './set-up.js';

const args = process.argv.slice(2);
setUp();
runNode('apps/cli/dist/bin.js', args.length > 0 ? args : ['demo'], process.env.INIT_CWD);
