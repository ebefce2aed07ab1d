import { definePlugin } from '@depthcut/core/internal';
import { regionsStage, targetsStage } from './targets';

export default definePlugin('@depthcut/learn', [targetsStage, regionsStage]);
