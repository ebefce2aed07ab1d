// The tables of docs/service.md. Only `load` needs a quiet machine.
import { runPart } from '../parts';
import { measureBound } from './bound';
import { timeOverload } from './load';
import { measureMemory } from './memory';

await runPart({ bound: measureBound, load: timeOverload, memory: measureMemory });
