import { join } from 'node:path';
import { datasetFiles } from '@depthcut/io/internal';
import { readIds, writeOutputs } from '@depthcut/io/node';
import { renderRoom } from '@depthcut/testing';
import { expect } from 'vitest';
import { run } from './shell';

export const room = renderRoom({ width: 320, height: 240 });

/** As the dataset `rooms`, with the one frame `room`. */
export async function writeRoom(project: string) {
  writeOutputs({ folder: join(project, 'rooms') }, await datasetFiles('room', room));
}

/** The shipped model never saw a rendered room, yet must do clearly better on it than any one class. */
export function expectRoomLabels(labels: ArrayLike<number>) {
  const share = (isRight) => room.truth.labels.filter(isRight).length / room.truth.labels.length;
  const bestGuess = Math.max(...room.classes.map(({ id }) => share((label) => label === id)));
  expect(share((label, pixel) => label === labels[pixel])).toBeGreaterThan(bestGuess + 0.1);
}

export async function expectCommandLabelsRoom(project: string, command: string) {
  await writeRoom(project);
  await run(project, [command, 'segment', 'rooms', '--workers', '2']);
  expectRoomLabels((await readIds(join(project, 'depthcut-out/labels/room.png'))).ids);
}
