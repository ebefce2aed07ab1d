import { tuneGarbageCollector } from './garbage-collector';
import { main } from './main';

// The reader of a pipe, such as `head`, may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

tuneGarbageCollector();
await main(process.argv.slice(2));
