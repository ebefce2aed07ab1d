import { prepareImage } from '@depthcut/backbone/internal';
import {
  ConfigError,
  defineStage,
  messageOf,
  suggest,
  type DenseFeatures,
  type Frame,
  type InferenceSession,
  type View,
} from '@depthcut/core/internal';
import { sampleFeatureMap, toFeatureMap } from './feature-map';
import { findImageInput, inputSize } from './image-input';
import { onnxOptions, type OnnxOptions } from './options';

type Describe = (inputs: { frame: Frame; view: View }) => Promise<DenseFeatures>;

function describeWith(session: InferenceSession, options: OnnxOptions): Describe {
  const input = findImageInput(session.inputs);
  const { channelsLast } = input;
  const { output = session.outputs[0] } = options;
  if (!session.outputs.includes(output))
    throw new Error(`it has no output "${output}". ${suggest(output, session.outputs)}`);

  return async (inputs) => {
    const size = inputSize(input, inputs.view, options);
    const shape = channelsLast ? [1, size.height, size.width, 3] : [1, 3, size.height, size.width];
    const values = prepareImage(inputs, size, { ...options, channelsLast });
    const [result] = await session.run({ [input.name]: { values, shape } }, [output]);
    const map = toFeatureMap(result.values, result.shape, { ...size, channelsLast, patch: options.patch });
    return sampleFeatureMap(map, inputs.view, options.step);
  };
}

export const onnxStage = defineStage({
  kind: 'descriptor',
  form: 'dense',
  id: 'onnx',
  version: 1,
  description: 'The feature map of a pretrained image backbone, from an ONNX file.',
  needs: ['frame', 'view'],
  options: onnxOptions,
  services: ['inference'],
  assets: ({ file }) => ({ graph: { address: file } }),
  async create(options, { assets, services, onDispose }) {
    const refuse = (cause: unknown): never => {
      throw new ConfigError(`The ONNX file ${options.file} cannot be used: ${messageOf(cause)}`, { cause });
    };
    const describe = await services.inference
      .open(assets.graph)
      .then((session) => (onDispose(() => session.dispose()), describeWith(session, options)))
      .catch(refuse);
    return (inputs) => describe(inputs).catch(refuse);
  },
});
