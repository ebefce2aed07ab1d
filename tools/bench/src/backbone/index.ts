// The tables of docs/backbone.md, models.md and training.md. For `stage` and `frames`, `DEPTHCUT_PYTHON` needs PyTorch and transformers.
import { runPart } from '../parts';
import { scoreModels, scoreOtherViews } from './accuracy';
import { addEach, learnEight } from './few-examples';
import { drawModels, timeFrames } from './frames';
import { timeStage } from './stage';

await runPart({
  stage: timeStage,
  frames: timeFrames,
  plot: drawModels,
  accuracy: scoreModels,
  views: scoreOtherViews,
  eight: learnEight,
  added: addEach,
});
