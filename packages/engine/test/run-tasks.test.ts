import { setTimeout } from 'node:timers/promises';
import { ConfigError, InputError, StageError } from '@depthcut/core';
import { expect, it } from 'vitest';
import { runTasks, toFailure } from '../src';

const tasks = Array.from({ length: 12 }, (_, index) => ({ index }));

async function gather(runTask, capacity) {
  const outcomes = [];
  for await (const [, outcome] of runTasks({ capacity, open: () => runTask }, {}, tasks)) outcomes.push(outcome);
  return outcomes;
}

it('yields in order, with no more in flight than the executor takes', async () => {
  let [running, most] = [0, 0];
  const outcomes = await gather(async ({ index }) => {
    most = Math.max(most, ++running);
    await setTimeout(3 - (index % 4));
    running--;
    return index === 5 ? { failure: { message: 'bad' } } : { result: index };
  }, 4);
  expect(outcomes.map(({ result }) => result)).toEqual([0, 1, 2, 3, 4, undefined, 6, 7, 8, 9, 10, 11]);
  expect(most).toBe(4);
});

it('stops at a fault of the config', async () => {
  let started = 0;
  const fault = async () => ({ failure: { message: `fault ${started++}`, fatal: true } });
  await expect(gather(fault, 2)).rejects.toEqual(new ConfigError('fault 0'));
  expect(started).toBe(2);
});

it.each([
  [new InputError('depth/1.png: is cut off.'), 'depth/1.png: is cut off.'],
  [new InputError('The frame has no depth.'), 'color/1.jpg: The frame has no depth.'],
  [new StageError('Plugin "v1": failed'), 'color/1.jpg: Plugin "v1": failed'],
  ['not an error', 'color/1.jpg: not an error'],
])('makes the failure "%s" name one file', (thrown, message) => {
  expect(toFailure(thrown, { name: '1', color: 'color/1.jpg', depth: 'depth/1.png' }).message).toBe(message);
});
