import { API_VERSION, type PluginFactory } from '@depthcut/core/internal';
import { average } from './average';
import { o2p } from './o2p';
import { pca } from './pca';

export { poolAverage } from './average';
export { poolSecondOrder } from './o2p';
export { reduceFeatures } from './pca';

const plugin: PluginFactory = () => ({
  name: '@depthcut/poolers',
  apiVersion: API_VERSION,
  stages: [o2p, average, pca],
});

export default plugin;
