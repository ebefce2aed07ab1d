import {
  collectInMemory,
  decodeModel,
  encodeModel,
  Pipeline,
  resolveConfig,
  trainModel,
  type Config,
  type Model,
  type Registry,
  type Stage,
  type StageKind,
  type StageNode,
} from '@depthcut/core/internal';
import { NAMED_CONFIGS } from '@depthcut/presets';
import { ROOM_CLASSES } from '../room/classes';
import { smallRoom } from './situations';

/** A whole pipeline that trains in a fraction of a second. */
const SMALL_CONFIG = {
  scene: { maxEnlargement: 1.5 },
  superpixels: { count: 60 },
  boundaries: 'gb',
  proposals: ['hierarchy'],
  ranker: { trees: 4, top: 12 },
  descriptors: ['channels', 'box'],
  pooler: 'average',
  regressor: { hidden: 8, epochs: 2 },
  train: { copies: 0 },
};

/** The change to that config which puts a stage of each kind to work. A reducer meets features of every form. */
const PLACES: Record<StageKind, (entry: object) => object> = {
  scene: (scene) => ({ scene }),
  superpixelizer: (superpixels) => ({ superpixels }),
  edgeWeight: (weight) => ({ superpixels: { use: 'graph', k: 30, minSize: 10, weight } }),
  boundaryDetector: (boundaries) => ({ boundaries }),
  proposalGenerator: (entry) => ({ proposals: [entry] }),
  ranker: (ranker) => ({ ranker }),
  descriptor: (entry) => ({ descriptors: [entry] }),
  pooler: (pooler) => ({ pooler, descriptors: ['channels', 'masked-spin'] }),
  reducer: (reducer) => ({ descriptors: ['channels', 'masked-spin', 'box'].map((use) => ({ use, reducer })) }),
  regressor: (regressor) => ({ regressor }),
  resolver: (resolver) => ({ resolver }),
  augmenter: (augment) => ({ train: { augment, copies: 1 } }),
  derivation: () => ({}),
};

/** One stage among built-in ones, in a pipeline that is trained on two rendered rooms when it is first needed. */
export class Rig {
  private model?: Promise<Model>;

  constructor(
    private readonly registry: Registry,
    readonly stage: Stage,
    readonly options: object = {},
  ) {}

  /** A new pipeline, and the places in it that the stage has. */
  async open(change: object = {}): Promise<{ pipeline: Pipeline; nodes: StageNode[] }> {
    const pipeline = new Pipeline(this.registry, this.configWith(change), await (this.model ??= this.train()));
    if (this.stage.gives) pipeline.graph.giverOf(this.stage.gives);
    return { pipeline, nodes: [...pipeline.graph.nodes.values()].filter(({ stage }) => stage === this.stage) };
  }

  private configWith(change: object): Config {
    const { kind, id } = this.stage;
    const layers = [NAMED_CONFIGS.default, SMALL_CONFIG, change, PLACES[kind]({ use: id, ...this.options })];
    return resolveConfig(
      this.registry,
      layers.map((values) => ({ source: 'the contract test', values })),
    );
  }

  /** The weights pass through a model file, as they do for users. */
  private async train(): Promise<Model> {
    const { registry } = this;
    const collect = collectInMemory(registry, (seed) => smallRoom(Number(seed)));
    const config = this.configWith({});
    const model = await trainModel({ registry, config, classes: ROOM_CLASSES, frames: ['1', '2'], collect });
    return decodeModel(await encodeModel(model), 'of the contract test');
  }
}
