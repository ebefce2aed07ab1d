import { runPart } from '../parts';
import { measureBoxes } from './boxes';
import { measureFilter } from './filter';

await runPart({ boxes: measureBoxes, filter: measureFilter });
