// Writes the part of onnx.proto that a graph needs. The numbers are those of its fields.
import { PbfWriter } from 'pbf';

export type ConstantValues = Float32Array | Int8Array | Uint8Array | BigInt64Array;
/** A whole number, a list of them, or a real number. */
export type Attribute = number | readonly number[] | { readonly float: number };

export interface Node {
  /** One of ONNX Runtime's own has its domain in front, as in `com.microsoft.BiasGelu`. */
  readonly operator: string;
  /** An optional input that is left out is ''. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly attributes: Readonly<Record<string, Attribute>>;
}

export interface Constant {
  readonly name: string;
  readonly values: ConstantValues;
  readonly shape: readonly number[];
  /** The values are not written: the runtime is handed them as a file of the constant's name. */
  readonly external: boolean;
}

/** A float32 input or output. A length that is left open is a name. */
export interface Port {
  readonly name: string;
  readonly shape?: readonly (number | string)[];
}

export interface Graph {
  readonly nodes: readonly Node[];
  readonly constants: readonly Constant[];
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
}

const IR_VERSION = 8;
const OPERATOR_SETS = { '': 17, 'com.microsoft': 1 };
const DATA_TYPES = { Float32Array: 1, Uint8Array: 2, Int8Array: 3, BigInt64Array: 7 };
const ATTRIBUTE_TYPES = { float: 1, int: 2, ints: 7 };
const EXTERNAL = 1;

type Field = number | string | Uint8Array | { readonly float: number } | Message;
/** A list repeats its field. */
interface Message {
  readonly [field: number]: Field | readonly Field[];
}

function writeFields(message: Message, writer: PbfWriter): void {
  for (const [key, values] of Object.entries(message)) {
    const field = Number(key);
    for (const value of [values as Field | Field[]].flat()) {
      if (typeof value === 'number') writer.writeVarintField(field, value);
      else if (typeof value === 'string') writer.writeStringField(field, value);
      else if (value instanceof Uint8Array) writer.writeBytesField(field, value);
      else if ('float' in value) writer.writeFloatField(field, value.float);
      else writer.writeMessage(field, writeFields, value);
    }
  }
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function attributeProto([name, value]: [string, Attribute]): Message {
  if (typeof value === 'number') return { 1: name, 3: value, 20: ATTRIBUTE_TYPES.int };
  return 'float' in value
    ? { 1: name, 2: value, 20: ATTRIBUTE_TYPES.float }
    : { 1: name, 8: value, 20: ATTRIBUTE_TYPES.ints };
}

function nodeProto({ operator, inputs, outputs, attributes }: Node): Message {
  const dot = operator.lastIndexOf('.');
  const [domain, type] = [operator.slice(0, Math.max(dot, 0)), operator.slice(dot + 1)];
  return {
    1: inputs,
    2: outputs,
    3: outputs[0],
    4: type,
    5: Object.entries(attributes).map(attributeProto),
    7: domain,
  };
}

function tensorProto({ name, values, shape, external }: Constant): Message {
  const data: Message = external ? { 13: { 1: 'location', 2: name }, 14: EXTERNAL } : { 9: bytesOf(values) };
  return { 1: shape, 2: DATA_TYPES[values[Symbol.toStringTag]], 8: name, ...data };
}

function valueInfoProto({ name, shape }: Port): Message {
  const lengths = shape?.map((length): Message => (typeof length === 'number' ? { 1: length } : { 2: length }));
  return { 1: name, 2: { 1: { 1: DATA_TYPES.Float32Array, 2: lengths ? { 1: lengths } : [] } } };
}

/** The graph as an ONNX file. */
export function encodeGraph({ nodes, constants, inputs, outputs }: Graph): Uint8Array {
  const graph = {
    1: nodes.map(nodeProto),
    2: 'depthcut',
    5: constants.map(tensorProto),
    11: inputs.map(valueInfoProto),
    12: outputs.map(valueInfoProto),
  };
  const operatorSets = Object.entries(OPERATOR_SETS).map(([domain, version]) => ({ 1: domain, 2: version }));
  const writer = new PbfWriter();
  writeFields({ 1: IR_VERSION, 7: graph, 8: operatorSets }, writer);
  return writer.finish();
}
