import { expect, test } from 'vitest';
import { decodeModel, encodeModel, encodeTensors, InputError } from '../src/internal';
import { configWith, train } from './toy-training';

const model = await train(configWith());
const seenBy = ({ fitted }, path) => [...fitted[path].weights.seen];

test('each stage learns from the frames and copies that it asks for', () => {
  expect(seenBy(model, 'boundaries')).toEqual([1, 2, 3, 4, 5, 6]);
  expect(seenBy(model, 'ranker')).toHaveLength(3);
  expect(seenBy(model, 'regressor')).toEqual([1, 101, 2, 102, 3, 103, 4, 104, 5, 105, 6, 106]);
});

test('later stages see predictions made out of fold', () => {
  expect(seenBy(model, 'ranker')).toEqual([0, 0, 0]);
});

test('stages that know nothing of classes are taken over while they read the same weights', async () => {
  const retrained = await train(configWith('superpixels=tree'), { from: model, frames: ['8'] });
  expect(retrained.training.reused).toEqual(['boundaries', 'ranker']);
  expect(seenBy(retrained, 'regressor')).toEqual([8, 108]);
  expect((await train(configWith('boundaries=fixed'), { from: model })).training.reused).toEqual([]);
});

test('a model file opens as it was saved, at any alignment', async () => {
  const bytes = await encodeModel(model);
  expect(await decodeModel(bytes, 'm')).toEqual({ ...model, name: 'm' });
  expect(await decodeModel(Uint8Array.of(0, ...bytes).subarray(1), 'm')).toEqual({ ...model, name: 'm' });
});

test('a cut-off or altered model file is refused by name, never misread', async () => {
  const bytes = await encodeModel(model);
  for (let at = 0; at < bytes.length; at += 3) {
    await expect(decodeModel(bytes.subarray(0, at), 'my.model')).rejects.toThrow(/^my.model cannot be used/);
    const outcome = await decodeModel(bytes.with(at, bytes[at] ^ 1), 'my.model').catch((error) => error);
    if (!(outcome instanceof InputError)) expect(outcome).toEqual({ ...model, name: 'my.model' });
  }
});

test("other programs' weights and later formats are told apart", async () => {
  const open = (metadata) => decodeModel(encodeTensors({ metadata, tensors: {} }), 'm');
  await expect(open({ format: 'pt' })).rejects.toThrow(/another program/);
  await expect(open({ format: 'depthcut', version: '2' })).rejects.toThrow(/format version 2/);
});
