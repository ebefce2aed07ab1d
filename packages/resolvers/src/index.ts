import { API_VERSION, type PluginFactory } from '@depthcut/core';

const plugin: PluginFactory = () => ({ name: '@depthcut/resolvers', apiVersion: API_VERSION, stages: [] });

export default plugin;
