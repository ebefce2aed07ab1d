import { API_VERSION, type PluginFactory } from '@depthcut/core';
import { mlpStage } from './mlp/stage';

const plugin: PluginFactory = () => ({ name: '@depthcut/regressors', apiVersion: API_VERSION, stages: [mlpStage] });

export default plugin;
