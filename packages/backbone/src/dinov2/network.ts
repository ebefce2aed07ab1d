import type { InferenceRuntime, InferenceSession, Matrix, Size, Tensor } from '@depthcut/core/internal';
import { sameSize } from '@depthcut/geometry/internal';
import { buildGraph } from './graph';
import type { Dinov2Options } from './options';
import { PATCH } from './patch-grid';
import { resizePositions } from './positions';
import { readWeights } from './weights';

type NetworkOptions = Pick<Dinov2Options, 'blocks' | 'precision'>;

/** DINOv2, ready to run. It holds nothing of the file that it was read from. */
export class Network {
  private placed?: { grid: Size; positions: Tensor };

  private constructor(
    private readonly session: InferenceSession,
    private readonly positions: Matrix,
    private readonly options: NetworkOptions,
  ) {}

  static async open(file: Uint8Array, runtime: InferenceRuntime, options: NetworkOptions): Promise<Network> {
    const weights = readWeights(file);
    const { graph, files } = buildGraph(weights, options);
    const session = await runtime.open(graph, { files, asWritten: true });
    return new Network(session, { ...weights.positions, values: weights.positions.values.slice() }, options);
  }

  /** Takes three normalised planes that are `grid` patches large. `summary` is the class token of the last given block. */
  async run(planes: Float32Array, grid: Size): Promise<{ vectors: Matrix; summary: Float32Array }> {
    const image = { values: planes, shape: [1, 3, PATCH * grid.height, PATCH * grid.width] };
    const [{ values }] = await this.session.run({ image, positions: this.positionsOn(grid) }, ['tokens']);
    const columns = this.positions.columns * this.options.blocks.length;
    return {
      vectors: { rows: grid.width * grid.height, columns, values: values.slice(columns) },
      summary: values.slice(columns - this.positions.columns, columns),
    };
  }

  dispose(): Promise<void> {
    return this.session.dispose();
  }

  private positionsOn(grid: Size): Tensor {
    if (!this.placed || !sameSize(this.placed.grid, grid)) {
      const shape = [grid.width * grid.height, this.positions.columns];
      this.placed = { grid, positions: { values: resizePositions(this.positions, grid), shape } };
    }
    return this.placed.positions;
  }
}
