// The tables of docs/service.md. Only `load` needs a quiet machine.
import { runPart } from '../parts';
import { timeOverload } from './load';
import { measureMemory } from './memory';

await runPart({ load: timeOverload, memory: measureMemory });
