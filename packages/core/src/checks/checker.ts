import type { ClassList } from '../data/frame';
import { DepthcutError, messageOf, StageError } from '../errors';
import type { StageGraph } from '../pipeline/graph';
import { describeNode, readBy, type StageNode } from '../pipeline/node';
import type { Registry } from '../registry';
import type { Tensors } from '../stage/learning';
import type { StageInputs } from '../stage/stage';
import type { CheckContext } from './context';
import { checkResult } from './results';
import { checkTensors } from './values';

const WRONG_RESULT = 'gave a wrong result';

/** Holds one pipeline's stages to their contracts, and names the plugin of any that fails. */
export class Checker {
  private readonly columns = new Map<StageNode, number>();

  constructor(
    private readonly registry: Registry,
    private readonly graph: StageGraph,
    private readonly classes: ClassList,
  ) {}

  /** Runs a stage's own code, and names the stage and its plugin in any unforeseen error. */
  async blaming<Result>(node: StageNode, work: () => Result, deed?: string): Promise<Awaited<Result>> {
    try {
      return await work();
    } catch (cause) {
      throw this.blame(node, cause, deed);
    }
  }

  /** The error to throw for one that a stage caused. One that was foreseen already says all. */
  private blame(node: StageNode, cause: unknown, deed = 'failed'): Error {
    if (cause instanceof DepthcutError) return cause;
    const plugin = this.registry.pluginOf(node.stage)?.name ?? '@depthcut/core';
    return new StageError(`Plugin "${plugin}": ${describeNode(node)} ${deed}: ${messageOf(cause)}`, { cause });
  }

  /** Returns the result that later stages are to read. */
  async result(node: StageNode, result: unknown, inputs: StageInputs, get: CheckContext['get']): Promise<unknown> {
    if (!this.registry.isChecked(node.stage)) return result;
    return this.blaming(node, () => checkResult(result, this.contextFor(node, inputs, get)), WRONG_RESULT);
  }

  /** Runs a stage's `collect` or `fit`. */
  async tensors(node: StageNode, name: 'sample' | 'weights', work: () => unknown): Promise<Tensors> {
    const tensors = await this.blaming(node, work);
    if (this.registry.isChecked(node.stage)) await this.blaming(node, () => checkTensors(name, tensors), WRONG_RESULT);
    return tensors as Tensors;
  }

  private contextFor(node: StageNode, inputs: StageInputs, get: CheckContext['get']): CheckContext {
    return {
      stage: node.stage,
      inputs,
      classes: this.classes,
      get: (product) => {
        // Waiting for it would never end.
        if (readBy(this.graph.giverOf(product)).has(node))
          throw new Error(`it must fit "${product}", which is made from it.`);
        return get(product);
      },
      checkSteady: (columns) => {
        const earlier = this.columns.get(node) ?? columns;
        if (earlier !== columns) throw new Error(`it has ${columns} columns, and had ${earlier} on another frame.`);
        this.columns.set(node, columns);
      },
      guard:
        (work) =>
        (...args) => {
          try {
            return work(...args);
          } catch (cause) {
            throw this.blame(node, cause);
          }
        },
    };
  }
}
