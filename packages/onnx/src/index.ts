import { API_VERSION, type PluginFactory } from '@depthcut/core/internal';
import { loadRuntime } from './node/runtime';
import { onnxStage } from './stage';

const plugin: PluginFactory = () => ({
  name: '@depthcut/onnx',
  apiVersion: API_VERSION,
  services: { inference: loadRuntime },
  stages: [onnxStage],
});

export default plugin;
