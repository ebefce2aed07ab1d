export interface Tensor {
  readonly values: Float32Array;
  readonly shape: readonly number[];
}

export interface InferenceInput {
  readonly name: string;
  /** Such as `float32`. */
  readonly type: string;
  /** A length that the graph leaves open is a name, or not positive. */
  readonly shape: readonly (number | string)[];
}

export interface InferenceSession {
  readonly inputs: readonly InferenceInput[];
  readonly outputs: readonly string[];
  /** Computes the named outputs, in their order. */
  run(inputs: Readonly<Record<string, Tensor>>, outputs: readonly string[]): Promise<Tensor[]>;
  dispose(): Promise<void>;
}

/** Runs ONNX graphs. */
export interface InferenceRuntime {
  open(graph: Uint8Array): Promise<InferenceSession>;
}
