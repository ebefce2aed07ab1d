export * from './dinov2/options';
export * from './dinov2/patch-grid';
export * from './dinov2/stage';
export * from './image';
export * from './plugin';
