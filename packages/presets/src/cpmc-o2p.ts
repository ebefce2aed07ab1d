// CPMC-3D-O2P (Banica and Sminchisescu). docs/cpmc-o2p.md says where each config departs from the paper.

const PROPOSALS = {
  superpixels: 'slic',
  boundaries: 'learned',
  proposals: ['hierarchy'],
  ranker: { use: 'objectness', top: 300 },
};

const LOG_POOLER = { use: 'o2p', normalization: 'logarithm', ridge: 0.001, unitLength: true, power: 0.75 };

const LABELLING = { regressor: 'svr', resolver: 'paint', train: { copies: 0 } };

const pca = (size: number, samples = 256): object => ({ use: 'pca', size, samples });

/** Each local descriptor is sampled sparsely and reduced before pooling. They stand in the order of the paper's ablation. */
export const CPMC_O2P = {
  ...PROPOSALS,
  descriptors: [
    { use: 'sift', reducer: pca(32) },
    { use: 'masked-sift', reducer: pca(32) },
    { use: 'lbp', reducer: pca(32) },
    { use: 'spin', reducer: pca(32) },
    'box',
    { use: 'masked-spin', reducer: pca(32) },
  ],
  pooler: LOG_POOLER,
  ...LABELLING,
};

/** Regions of a frame that each PCA after pooling learns from: over its 96 frames, more than the most that it keeps. */
const POOLED_SAMPLES = 56;

const SPIN_IMAGES = { neighbours: 256, pooledReducer: pca(2500, POOLED_SAMPLES) };

/** The paper's sizes: whole local descriptors are pooled, and PCA then leaves 17,500 dimensions. */
export const CPMC_O2P_FULL = {
  ...PROPOSALS,
  descriptors: [
    {
      use: 'sift',
      step: 4,
      binSizes: [2, 4, 6, 8],
      root: false,
      pooler: { ...LOG_POOLER, constant: false, ground: true },
      pooledReducer: pca(5000, POOLED_SAMPLES),
    },
    { use: 'masked-sift', size: 75, step: 2, binSizes: [1, 3, 5, 7], pooledReducer: pca(5000, POOLED_SAMPLES) },
    { use: 'lbp', cellSizes: [2, 4, 6, 8, 10], pooledReducer: pca(2500, POOLED_SAMPLES) },
    { use: 'spin', step: 2, ...SPIN_IMAGES },
    'box',
    { use: 'masked-spin', samples: 512, ...SPIN_IMAGES },
  ],
  pooler: { ...LOG_POOLER, constant: false },
  ...LABELLING,
};
