import { runPart } from '../parts';
import { scoreShippedModels } from './accuracy';
import { scoreLearningCurve } from './learning-curve';
import { scoreRobustness } from './robustness';
import { timeLabelling } from './speed';
import { timeTraining } from './training';

await runPart({
  accuracy: scoreShippedModels,
  speed: timeLabelling,
  training: timeTraining,
  robustness: scoreRobustness,
  curve: scoreLearningCurve,
});
