export { NAMED_CONFIGS } from './configs';
export { loadConfig } from './load-config';
export { loadPipeline } from './load-pipeline';
export { SHIPPED_MODELS, loadModel } from './models';
export { createRegistry, defaultHost } from './plugins';
