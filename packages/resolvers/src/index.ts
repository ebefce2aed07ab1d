import { API_VERSION, type PluginFactory } from '@depthcut/core';
import { voteStage } from './vote/stage';

const plugin: PluginFactory = () => ({ name: '@depthcut/resolvers', apiVersion: API_VERSION, stages: [voteStage] });

export default plugin;
