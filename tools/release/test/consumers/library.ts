import type { Labelling } from '@depthcut/core';
import { readFrame } from '@depthcut/io/node';
import { loadPipeline } from '@depthcut/presets';

const pipeline = await loadPipeline({ model: 'nyu40' });
const frame = await readFrame({
  color: 'rooms/color/room.png',
  depth: 'rooms/depth/room.png',
  camera: 'rooms/camera.json',
});
const { labels }: Labelling = await pipeline.segment(frame);
console.log(JSON.stringify([...labels]));

// @ts-expect-error A file's name is no frame. This compiles, and so fails the test, if the types are lost.
export const misuse = () => pipeline.segment('room.png');
