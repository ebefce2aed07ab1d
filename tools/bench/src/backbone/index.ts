// The tables of docs/backbone.md. All times are CPU times. `DEPTHCUT_PYTHON` needs PyTorch and transformers.
import { runPart } from '../parts';
import { timeFrames } from './frames';
import { timeStage } from './stage';

await runPart({ stage: timeStage, frames: timeFrames });
