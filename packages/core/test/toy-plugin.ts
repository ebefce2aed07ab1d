// Stages that pass numbers and lists around, to test the wiring apart from any algorithm.
import { API_VERSION, regionsFromMembers, Registry } from '../src/internal';

export const calls: string[] = [];

export function toyPlugin({ z, defineStage }) {
  const stage = (kind, id, needs, run, more = {}) =>
    defineStage({
      kind,
      id,
      version: 1,
      description: id,
      needs,
      options: z.object({}),
      create: (options, context) => (inputs) => {
        calls.push(id);
        return run(inputs, options, context);
      },
      ...more,
    });
  /** Learns the list of the numbers that `read` finds in its frames. */
  const listing = (read, more = {}) => ({
    usesClasses: false,
    needs: [],
    options: [],
    collect: (inputs) => ({ seen: Float32Array.of(read(inputs)) }),
    fit: (samples) => ({
      seen: Float32Array.from({ length: samples.count }, (_, index) => samples.get(index).seen[0]),
    }),
    ...more,
  });
  const row = (...values) => ({ rows: 1, columns: values.length, values: Float32Array.from(values) });
  const size = z.object({ size: z.int().min(1).default(2) });

  const stages = [
    stage('scene', 'copy', ['frame'], ({ frame }) => frame),
    stage('superpixelizer', 'cells', ['view'], (_, options) => ({ count: options.size }), { options: size }),
    stage('superpixelizer', 'tree', ['view'], ({ weight }) => ({ count: weight }), {
      options: z.object({ k: z.number().default(300) }),
      parts: { weight: { kind: 'edgeWeight', default: 'flat' } },
    }),
    stage('superpixelizer', 'loop', ['boundaries'], () => null),
    stage('edgeWeight', 'flat', [], (_, options) => options.size, { options: size }),
    stage('edgeWeight', 'deep', ['measuredDepth'], () => 7),
    stage('derivation', 'superpixels', ['partition'], ({ partition }) => partition, { gives: 'superpixels' }),
    stage(
      'boundaryDetector',
      'memory',
      ['frame', 'superpixels'],
      ({ frame }, _, { weights }) => weights.seen.includes(frame.width),
      {
        learning: listing(({ frame }) => frame.width, { folds: 2 }),
      },
    ),
    stage('boundaryDetector', 'fixed', [], () => false),
    stage('proposalGenerator', 'one', ['superpixels'], ({ superpixels }) =>
      regionsFromMembers([[0]], superpixels.count),
    ),
    stage('ranker', 'asIs', ['pool', 'boundaries'], ({ pool }) => ({ regions: pool }), {
      learning: listing(({ boundaries }) => Number(boundaries), { maxFrames: 3 }),
    }),
    stage('derivation', 'regions', ['proposals'], ({ proposals }) => proposals.regions, { gives: 'regions' }),
    stage('descriptor', 'width', ['frame'], ({ frame }) => row(frame.width), { form: 'regional' }),
    stage('descriptor', 'points', [], (_, options) => ({ vectors: row(options.size) }), {
      form: 'dense',
      options: size,
    }),
    stage('descriptor', 'broken', [], () => JSON.parse('{'), { form: 'regional' }),
    stage('descriptor', 'needy', ['nromals'], () => null, { form: 'regional' }),
    stage('pooler', 'first', [], ({ input }) => input.vectors),
    stage('reducer', 'halve', [], ({ input }) => ({ ...input, values: input.values.map((value) => value / 2) })),
    stage('regressor', 'echo', ['features'], ({ features }) => [...features.values], {
      options: z.object({ epochs: z.int().default(1), gain: z.number().default(1) }),
      learning: listing(({ features }) => features.values[0], {
        usesClasses: true,
        augmented: true,
        options: ['epochs'],
      }),
    }),
    stage('resolver', 'pass', ['evidence'], ({ evidence }) => evidence.regions),
    stage('augmenter', 'widen', [], () => ({ frame, truth }, copy) => ({
      truth,
      frame: { ...frame, width: frame.width + 100 * copy },
    })),
  ];
  return { name: 'toys', apiVersion: API_VERSION, stages };
}

/** The toys' results are not what their kinds promise. */
export const trusting = (plugin) => new Registry([plugin], { trusted: [plugin] });

export const registry = trusting(toyPlugin);

export const base = {
  source: 'base',
  values: {
    scene: 'copy',
    superpixels: 'cells',
    boundaries: 'memory',
    proposals: ['one'],
    ranker: 'asIs',
    descriptors: ['width', 'points'],
    pooler: 'first',
    regressor: 'echo',
    resolver: 'pass',
    train: { augment: 'widen' },
  },
};
