export { ROOM_CLASSES } from './room/classes';
export * from './room/render-room';
