import { API_VERSION, type PluginFactory } from '@depthcut/core';

const plugin: PluginFactory = () => ({ name: '@depthcut/regressors', apiVersion: API_VERSION, stages: [] });

export default plugin;
