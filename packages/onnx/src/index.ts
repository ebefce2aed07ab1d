import { API_VERSION, type PluginFactory } from '@depthcut/core/internal';
import { onnxStage } from './stage';

const plugin: PluginFactory = () => ({
  name: '@depthcut/onnx',
  apiVersion: API_VERSION,
  stages: [onnxStage],
});

export default plugin;
