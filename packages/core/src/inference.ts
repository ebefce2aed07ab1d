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

export interface InferenceOptions {
  /** The graph's external data, by the names that it gives as their location. The runtime copies what it needs. */
  readonly files?: Readonly<Record<string, Uint8Array>>;
  /** Its operators were chosen by measurement, so the runtime is not to fuse or replace any. */
  readonly asWritten?: boolean;
}

/** Runs ONNX graphs. */
export interface InferenceRuntime {
  open(graph: Uint8Array, options?: InferenceOptions): Promise<InferenceSession>;
}
