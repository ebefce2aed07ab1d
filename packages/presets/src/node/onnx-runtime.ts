import { ConfigError, messageOf, type InferenceRuntime } from '@depthcut/core/internal';

/** npm leaves the package out where its install script fails, which only fetches CUDA libraries. */
function explain(cause: unknown): never {
  throw new ConfigError(
    `ONNX Runtime, which backbones run on, cannot be loaded on this ${process.platform}-${process.arch} machine ` +
      `(${messageOf(cause).split('\n')[0]}). If it is missing, install depthcut again with ` +
      'ONNXRUNTIME_NODE_INSTALL=skip set, and with its optional dependencies. It has no build for Intel Macs or musl.',
    { cause },
  );
}

/** ONNX Runtime on the CPU. It is loaded only after its telemetry is switched off. */
export async function loadRuntime(): Promise<InferenceRuntime> {
  process.env.ORT_DISABLE_TELEMETRY ??= '1';
  const { InferenceSession, Tensor } = await import('onnxruntime-node').catch(explain);
  return {
    async open(graph, { files = {}, asWritten } = {}) {
      const session = await InferenceSession.create(graph, {
        // Threads work across frames. Faults are thrown, so they need not be logged too.
        intraOpNumThreads: 1,
        logSeverityLevel: 4,
        graphOptimizationLevel: asWritten ? 'disabled' : 'all',
        externalData: Object.entries(files).map(([path, data]) => ({ path, data })),
      });
      return {
        inputs: session.inputMetadata.map((input) => ({ type: 'sequence', shape: [], ...input })),
        outputs: session.outputNames,
        async run(inputs, outputs) {
          const feeds = Object.entries(inputs).map(
            ([name, { values, shape }]) => [name, new Tensor(values, shape)] as const,
          );
          const results = await session.run(Object.fromEntries(feeds), outputs);
          return outputs.map((name) => {
            const { data, dims, type } = results[name];
            if (type !== 'float32') throw new Error(`its output "${name}" is ${type}, and must be float32.`);
            return { values: data as Float32Array, shape: dims };
          });
        },
        dispose: () => session.release(),
      };
    },
  };
}
