export { renderRoom } from './room/render-room';
