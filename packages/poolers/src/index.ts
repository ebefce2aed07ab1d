import { definePlugin } from '@depthcut/core/internal';
import { average } from './average';
import { o2p } from './o2p';
import { pca } from './pca';

export { poolAverage } from './average';
export { poolSecondOrder } from './o2p';
export { reduceFeatures } from './pca';

export default definePlugin('@depthcut/poolers', [o2p, average, pca]);
