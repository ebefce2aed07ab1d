import type { ClassList } from '@depthcut/core/internal';

/** Named and numbered as in NYU's 40 classes, so that a model trained on those can be scored on the room. */
export const ROOM_CLASSES = [
  { id: 1, name: 'wall', color: '#aec7e8', object: false },
  { id: 2, name: 'floor', color: '#98df8a', object: false },
  { id: 3, name: 'cabinet', color: '#1f77b4', object: true },
  { id: 4, name: 'bed', color: '#ffbb78', object: true },
  { id: 5, name: 'chair', color: '#bcbd22', object: true },
  { id: 7, name: 'table', color: '#ff9896', object: true },
  { id: 11, name: 'picture', color: '#c49c94', object: true },
  { id: 18, name: 'pillow', color: '#ca5cb9', object: true },
  { id: 22, name: 'ceiling', color: '#4e47b7', object: false },
  { id: 32, name: 'night stand', color: '#925bc2', object: true },
  { id: 35, name: 'lamp', color: '#60cfd1', object: true },
] as const satisfies ClassList;

export type RoomClassName = (typeof ROOM_CLASSES)[number]['name'];

export function classId(name: RoomClassName): number {
  return ROOM_CLASSES.filter((info) => info.name === name)[0].id;
}
