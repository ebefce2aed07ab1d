// `npm start`: sets up, then runs the command in the caller's folder. With no arguments it runs the demo.
import './check-node.js';

// Imported late, since an old Node cannot parse them.
import('./set-up.js').then(({ setUp }) => {
  setUp();
  process.chdir(process.env.INIT_CWD || '.');
  if (process.argv.length === 2) process.argv.push('demo');
  // In this process, so that the signals that npm passes on reach it.
  return import('../apps/cli/dist/bin.js');
});
