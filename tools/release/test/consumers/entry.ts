// Uses nothing but the package `depthcut`, which is all that an install from a git URL gives.
import { evaluate, load, readFrame, train, type Frame, type Model, type Pipeline } from 'depthcut';

const frame: Frame = await readFrame({ color: 'rooms/color/room.png', depth: 'rooms/depth/room.png' });
const shipped: Pipeline = await load();
const { labels } = await shipped.segment(frame);

const model: Model = await train('rooms', { set: ['regressor.epochs=5'], out: 'my.model', workers: 2 });
const accuracy: number = (await evaluate('rooms', { model: 'my.model' })).scores.pixelAccuracy;
const overlap: number = (await evaluate('rooms', { model, task: 'proposals' })).scores.bestOverlap;
console.log(JSON.stringify({ labels: [...labels], accuracy, overlap }));

// Each of these compiles, and so fails the test, if its types are lost.
export const misuses = async () => [
  // @ts-expect-error A file's name is no frame.
  shipped.segment('room.png'),
  // @ts-expect-error There is no such option.
  train('rooms', { epochs: 3 }),
  // @ts-expect-error The scores are those of the task.
  (await evaluate('rooms', { task: 'proposals' })).scores.meanIoU,
];
