import { API_VERSION, type PluginFactory } from '@depthcut/core';
import { onnxStage } from './stage';

export * from './backbone';
export * from './options';

const plugin: PluginFactory = () => ({ name: '@depthcut/onnx', apiVersion: API_VERSION, stages: [onnxStage] });

export default plugin;
