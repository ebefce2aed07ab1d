import { CPMC_O2P, CPMC_O2P_FULL } from './cpmc-o2p';

/** Each is laid over the model's config, or over `default` where there is no model. */
export const NAMED_CONFIGS: Readonly<Record<string, object>> = {
  default: {
    scene: 'resample',
    superpixels: 'slic',
    boundaries: 'learned',
    proposals: ['hierarchy', 'cpmc'],
    ranker: 'objectness',
    descriptors: ['channels', 'box', 'geocentric', 'context', { use: 'convnet', pooler: 'none' }],
    pooler: 'o2p',
    regressor: 'mlp',
    resolver: 'vote',
    train: { augment: 'simulate' },
  },
  realtime: { boundaries: 'none', proposals: 'none', ranker: 'none', regressor: 'none' },
  'rgbd-graph': { superpixels: 'graph' },
  'cpmc-o2p': CPMC_O2P,
  'cpmc-o2p-full': CPMC_O2P_FULL,
};
