// The tables of docs/scaling.md. Only `workers` needs a quiet machine; the others count CPU time and memory.
import { runPart } from '../parts';
import { timeCache } from './cache';
import { timeCoordinator } from './coordinator';
import { measureLongLabelling, measureLongTraining } from './length';
import { timeWorkers } from './workers';

await runPart({
  workers: timeWorkers,
  cache: timeCache,
  coordinator: timeCoordinator,
  labelling: measureLongLabelling,
  training: measureLongTraining,
});
