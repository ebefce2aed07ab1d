// What the release stored, and how.
const SMALL = {
  scene: { focalLength: 110 },
  superpixels: { count: 200 },
  boundaries: { trees: 10 },
  ranker: { trees: 10, top: 40 },
  regressor: { hidden: 8, epochs: 60 },
};
const NET = { convnet: { backbone: { width: 8, epochs: 10 } } };
const REDUCED = { reducer: { size: 4 } };

/** The config that each model was trained with. */
export const CONFIGS = {
  default: { ...SMALL, descriptors: NET },
  realtime: { extends: 'realtime', scene: SMALL.scene, superpixels: SMALL.superpixels, descriptors: NET },
  'cpmc-o2p': {
    extends: 'cpmc-o2p',
    scene: SMALL.scene,
    superpixels: SMALL.superpixels,
    ranker: SMALL.ranker,
    descriptors: { sift: REDUCED, 'masked-sift': REDUCED, lbp: REDUCED, spin: REDUCED, 'masked-spin': REDUCED },
  },
  plugins: {
    ...SMALL,
    plugins: ['./nearest.js', './fpfh.js'],
    descriptors: ['nearest', { use: 'fpfh', pooler: 'average' }],
  },
  onnx: {
    ...SMALL,
    plugins: ['@depthcut/onnx'],
    descriptors: ['box', { use: 'onnx', file: 'net.onnx', patch: 4, side: 128, pooler: 'average' }],
  },
};

export const SHIPPED = ['nyu40', 'nyu40-realtime', 'nyu13'];

/** The room that the shipped models label, at the size that they were trained for. */
export const ROOM = { seed: 7, width: 640, height: 480 };
