import { definePlugin } from '@depthcut/core/internal';
import { paintStage } from './paint/stage';
import { voteStage } from './vote/stage';

export { toLabelling } from './labelling';
export { fillBare, paintRegions } from './paint/paint';

export default definePlugin('@depthcut/resolvers', [voteStage, paintStage]);
