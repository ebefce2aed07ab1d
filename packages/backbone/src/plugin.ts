import { definePlugin, type PluginFactory } from '@depthcut/core/internal';
import { dinov2 } from './dinov2/stage';

export const backbonePlugin: PluginFactory = definePlugin('@depthcut/backbone', [dinov2]);
