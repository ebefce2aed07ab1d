import { API_VERSION, type PluginFactory } from '@depthcut/core/internal';
import { dinov2 } from './dinov2/stage';

export const backbonePlugin: PluginFactory = () => ({
  name: '@depthcut/backbone',
  apiVersion: API_VERSION,
  stages: [dinov2],
});
