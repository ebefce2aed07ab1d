import {
  bytesOf,
  encodeGraph,
  type Attribute,
  type Constant,
  type ConstantValues,
  type Node,
  type Port,
} from './protobuf';

/** The name of a tensor in a graph. */
export type Value = string;

export interface BuiltGraph {
  readonly graph: Uint8Array;
  /** Its large constants, as the files that it names. They are the arrays that the builder was handed, not copies. */
  readonly files: Record<string, Uint8Array>;
}

/** The runtime reads smaller constants, such as shapes, before it looks at any file. */
const LEAST_EXTERNAL_BYTES = 16_384;

/** Puts an ONNX graph together, one operator at a time. */
export class GraphBuilder {
  private readonly nodes: Node[] = [];
  private readonly constants: Constant[] = [];
  private readonly inputs: Port[] = [];

  input(name: string, shape: Port['shape']): Value {
    this.inputs.push({ name, shape });
    return name;
  }

  constant(values: ConstantValues, shape: readonly number[] = [values.length]): Value {
    const name = `constant${this.constants.length}`;
    this.constants.push({ name, values, shape, external: values.byteLength >= LEAST_EXTERNAL_BYTES });
    return name;
  }

  scalar(value: number): Value {
    return this.constant(Float32Array.of(value), []);
  }

  integers(...values: number[]): Value {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  apply(operator: string, inputs: readonly Value[], attributes: Record<string, Attribute> = {}): Value {
    return this.applyForMany(1, operator, inputs, attributes)[0];
  }

  /** For an operator with `count` outputs. */
  applyForMany(
    count: number,
    operator: string,
    inputs: readonly Value[],
    attributes: Node['attributes'] = {},
  ): Value[] {
    const outputs = Array.from({ length: count }, (_, index) => `${operator}:${this.nodes.length}:${index}`);
    this.nodes.push({ operator, inputs, outputs, attributes });
    return outputs;
  }

  split(value: Value, count: number, axis: number): Value[] {
    return this.applyForMany(count, 'Split', [value], { axis });
  }

  /** The graph with these outputs, by name. */
  build(results: Record<string, Value>): BuiltGraph {
    const { constants, inputs } = this;
    const named = Object.entries(results);
    const namers = named.map(([name, value]) => ({
      operator: 'Identity',
      inputs: [value],
      outputs: [name],
      attributes: {},
    }));
    const outputs = named.map(([name]) => ({ name }));
    const external = constants.filter(({ external }) => external);
    return {
      graph: encodeGraph({ nodes: [...this.nodes, ...namers], constants, inputs, outputs }),
      files: Object.fromEntries(external.map(({ name, values }) => [name, bytesOf(values)])),
    };
  }
}
