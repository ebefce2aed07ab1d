import { counted } from '@depthcut/core/internal';
import { startQueueWorker } from '@depthcut/runner/queue';
import type { ExecutionOptions } from '../program/execution-options';
import { elapsedSeconds, printJson } from '../terminal/format';
import { showDownloads } from '../terminal/progress';
import { stopSignal } from '../terminal/stop-signal';
import { execution } from './execution';

export async function worker(_: string[], options: ExecutionOptions & { readonly queue: string }): Promise<void> {
  const { queue: url, workers } = options;
  const running = startQueueWorker({
    url,
    workers,
    cache: execution(options).cache,
    log: console.error,
    download: showDownloads(),
  });
  await stopSignal();
  console.error('Finishing the tasks in hand. Ctrl-C again leaves them to the other workers.');
  const tasks = await running.close();
  if (options.json) printJson({ tasks, seconds: elapsedSeconds() });
  else console.log(`Did ${counted(tasks, 'task')} in ${elapsedSeconds()} s.`);
}
