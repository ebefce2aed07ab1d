import { CPMC_O2P, CPMC_O2P_FULL } from './cpmc-o2p';

/** Suits five examples a class, and costs little with hundreds. */
export const BACKBONE_RESOLVER = { balance: 0.15, denseWeight: 1.5 };

/** The default stages, with a pretrained backbone in place of the net that learns from nothing. */
function withBackbone(size: string, width: number): object {
  const backbone = { use: 'dinov2', size, blocks: [9, 11, 12], reducer: { use: 'pca', size: 192 }, pooler: 'average' };
  const decoder = { use: 'decoder', backbone: 'descriptors.dinov2', passed: width };
  const head = { use: 'convnet', backbone: decoder, pooler: 'none', penalty: 0.003, fewBalance: 0.55 };
  return {
    descriptors: ['channels', 'box', 'geocentric', 'context', backbone, head],
    resolver: BACKBONE_RESOLVER,
    train: { augment: { closeUps: 0.3 } },
  };
}

export const BACKBONE_CONFIGS = { medium: withBackbone('small', 384), large: withBackbone('base', 768) };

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
  // It names the descriptors, so that training with it takes no backbone.
  realtime: { boundaries: 'none', proposals: 'none', ranker: 'none', descriptors: {}, regressor: 'none' },
  ...BACKBONE_CONFIGS,
  'rgbd-graph': { superpixels: 'graph' },
  'cpmc-o2p': CPMC_O2P,
  'cpmc-o2p-full': CPMC_O2P_FULL,
};
