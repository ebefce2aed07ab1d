import { ConfigError, messageOf, suggest, type DenseFeatures, type Frame, type View } from '@depthcut/core';
import { sampleFeatureMap, toFeatureMap } from './feature-map';
import { findImageInput, inputSize, prepareImage } from './image-input';
import { loadRuntime, openSession } from './node/runtime';
import type { OnnxOptions } from './options';

export type Backbone = (inputs: { frame: Frame; view: View }) => Promise<DenseFeatures>;

/** Opens the bytes of an ONNX file as a dense descriptor. */
export async function openBackbone(graph: Uint8Array, options: OnnxOptions): Promise<Backbone> {
  const refuse = (cause: unknown): never => {
    throw new ConfigError(`The ONNX file ${options.file} cannot be used: ${messageOf(cause)}`, { cause });
  };
  const backbone = await open(graph, options).catch(refuse);
  return (inputs) => backbone(inputs).catch(refuse);
}

async function open(graph: Uint8Array, options: OnnxOptions): Promise<Backbone> {
  const { Tensor } = await loadRuntime();
  const session = await openSession(graph);
  const input = findImageInput(session.inputMetadata);
  const { channelsLast } = input;
  const { output = session.outputNames[0] } = options;
  if (!session.outputNames.includes(output)) {
    throw new Error(`it has no output "${output}". ${suggest(output, session.outputNames)}`);
  }

  return async (inputs) => {
    const size = inputSize(input, inputs.view, options);
    const shape = channelsLast ? [1, size.height, size.width, 3] : [1, 3, size.height, size.width];
    const image = new Tensor('float32', prepareImage(inputs, size, { ...options, channelsLast }), shape);
    const { data, dims, type } = (await session.run({ [input.name]: image }, [output]))[output];
    if (type !== 'float32') throw new Error(`its output "${output}" is ${type}, and must be float32.`);
    const map = toFeatureMap(data as Float32Array, dims, { ...size, channelsLast, patch: options.patch });
    return sampleFeatureMap(map, inputs.view, options.step);
  };
}
