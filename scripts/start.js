// `npm start`: sets up, then runs the command in the caller's folder. With no arguments it runs the demo.
import './check-node.js';

// Imported late, since an old Node cannot parse them.
import('./set-up.js').then(({ setUp }) => {
  setUp();
  process.chdir(process.env.INIT_CWD || '.');
  if (process.argv.length === 2) process.argv.push('demo');
  return import('../apps/cli/dist/bin.js');
});

// npm passes SIGTERM on only to its shell, and dash dies of it without passing it on in turn.
const shell = process.ppid;
const watch = setInterval(() => {
  if (process.ppid === shell) return;
  clearInterval(watch);
  process.kill(process.pid, 'SIGTERM');
}, 500).unref();
