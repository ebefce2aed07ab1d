// CPMC-3D-O2P (Banica and Sminchisescu). docs/cpmc-o2p.md says where each config departs from the paper.

const PROPOSALS = {
  superpixels: 'slic',
  boundaries: 'gb',
  proposals: [
    {
      use: 'cpmc',
      sigma: 0.38,
      floor: 0.002,
      lambdas: [0.0003, 0.15],
      steps: 12,
      gridSeeds: 3,
      colorSeeds: 5,
      borders: true,
      windows: [
        { side: 0.6, perSide: 5, seeded: true },
        { side: 0.3, perSide: 9, seeded: true },
        { side: 0.12, perSide: 14, seeded: true },
      ],
      minArea: 0.0003,
      maxCutRatio: 0.6,
      maxOverlap: 0.84,
    },
  ],
  ranker: { use: 'objectness', top: 300 },
};

const LOG_POOLER = { use: 'o2p', normalization: 'logarithm', ridge: 0.001, unitLength: true, power: 0.75 };

const LEARNING = { regressor: 'svr', train: { copies: 0 } };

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
  ...LEARNING,
  // On NYU's val split this gives a higher recall and IoU than the paper's 2/3.
  resolver: { use: 'paint', share: 0.4 },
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
  ...LEARNING,
  resolver: { use: 'paint', share: 2 / 3 },
};
