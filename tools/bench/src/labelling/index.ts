import { runPart } from '../parts';
import { scoreShippedModels } from './accuracy';
import { timeInterfaces } from './interfaces';
import { scoreLearningCurve } from './learning-curve';
import { scoreRobustness } from './robustness';
import { timeBesidePeers } from './speed';
import { timeTraining } from './training';

await runPart({
  accuracy: scoreShippedModels,
  speed: timeBesidePeers,
  interfaces: timeInterfaces,
  training: timeTraining,
  robustness: scoreRobustness,
  curve: scoreLearningCurve,
});
