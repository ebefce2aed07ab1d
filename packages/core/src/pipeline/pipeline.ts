import { Checker } from '../checks/checker';
import type { Config } from '../config/config';
import type { ClassList, Frame } from '../data/frame';
import type { Labelling } from '../data/labelling';
import { objectSelector, type ObjectFilter } from '../data/object-filter';
import type { Proposals } from '../data/regions';
import type { Plane } from '../data/scene';
import type { LabelMap } from '../data/superpixels';
import { digest } from '../digest';
import { ConfigError } from '../errors';
import type { FittedStage, Model } from '../model/model';
import { TrainedGraph } from '../model/trained-graph';
import type { Registry } from '../registry';
import type { FetchOptions, KeptAsset } from '../stage/assets';
import type { ProductName } from '../stage/products';
import type { Compute } from '../stage/stage';
import { StageGraph } from './graph';
import { Instances, onceDone } from './instances';
import { describeNode, nodesReadBy, type Source, type StageNode } from './node';
import { FrameRun, type RunOptions } from './run';

/** Ranked regions, and the map at the frame's size of the superpixels that they are made of. */
export interface FrameProposals extends Proposals {
  readonly outlines: LabelMap;
}

/** A config's stages with a model's weights. Each stage is set up when a frame first reaches it. */
export class Pipeline {
  readonly graph: StageGraph;
  readonly classes: ClassList;
  readonly checker: Checker;
  readonly instances: Instances;
  private readonly trained?: TrainedGraph;
  private readonly keys = new Map<StageNode, Promise<string>>();

  constructor(
    readonly registry: Registry,
    readonly config: Config,
    readonly model?: Model,
    /** A pipeline that lends its large stages, where they are alike and learn nothing, so that a worker holds them once. */
    private readonly lender?: Pipeline,
  ) {
    this.graph = new StageGraph(registry, config);
    this.classes = model?.classes ?? [];
    this.checker = new Checker(registry, this.graph, this.classes);
    this.instances = new Instances(registry, model);
    this.trained = model && new TrainedGraph(registry, model);
  }

  /** A class and a confidence for every pixel, and the objects that pass the filter. */
  async segment(frame: Frame, filter?: ObjectFilter): Promise<Labelling> {
    const select = objectSelector(this.classes, filter);
    return select(await this.open(frame).get('labelling'));
  }

  async superpixels(frame: Frame): Promise<LabelMap> {
    return this.open(frame).get('segments');
  }

  async boundaries(frame: Frame): Promise<Plane> {
    return this.open(frame).get('boundaryMap');
  }

  async propose(frame: Frame): Promise<FrameProposals> {
    const run = this.open(frame);
    return { ...(await run.get('proposals')), outlines: await run.get('outlines') };
  }

  /** For any other product, or several that share their work. */
  open(frame: Frame, options: RunOptions = {}): FrameRun {
    return new FrameRun(this, frame, options);
  }

  /** Throws now, not at the first frame, if a stage on the way to a product has no weights that fit. */
  check(product: ProductName): void {
    for (const node of nodesReadBy(this.graph.giverOf(product))) this.fittedOf(node);
  }

  /** Gets the stages' assets now, and not when a frame first needs them. By default those of all stages. */
  fetchAssets({ nodes, ...options }: FetchOptions & { nodes?: readonly StageNode[] } = {}): Promise<KeptAsset[]> {
    return this.instances.fetch(nodes ?? [...this.graph.nodes.values()], options);
  }

  /** Releases what the stages hold, such as an inference session. A later frame sets them up again. */
  dispose(): Promise<void> {
    return this.instances.dispose();
  }

  /** A hash of all that a result depends on but the frame: stages, versions, options, assets, weights and classes. */
  keyOf(node: StageNode | Source): Promise<string> {
    return typeof node === 'string' ? Promise.resolve(node) : onceDone(this.keys, node, () => this.hash(node));
  }

  computeOf(node: StageNode): Promise<Compute> {
    const { stage, path, options } = node;
    const twin = stage.memory && !stage.learning && this.lender?.graph.nodes.get(path);
    if (this.lender && twin && twin.stage === stage && JSON.stringify(twin.options) === JSON.stringify(options))
      return this.lender.computeOf(twin);
    return this.instances.computeOf(node, () => this.fittedOf(node)?.weights ?? {});
  }

  private fittedOf(node: StageNode): FittedStage | undefined {
    if (!node.stage.learning) return undefined;
    if (!this.trained) throw new ConfigError(`No model was given, and ${describeNode(node)} needs weights.`);
    return this.trained.fittedFor(node);
  }

  private async hash(node: StageNode): Promise<string> {
    const { kind, id, version, learning } = node.stage;
    const inputs = await Promise.all([...node.inputs.values()].map(({ from }) => this.keyOf(from)));
    const knowsClasses = kind === 'resolver' || learning?.usesClasses || node.inputs.has('truth');
    const weights = [this.fittedOf(node)?.digest, await this.instances.pinsOf(node)];
    return digest(JSON.stringify([kind, id, version, node.options, weights, knowsClasses && this.classes, inputs]));
  }
}
