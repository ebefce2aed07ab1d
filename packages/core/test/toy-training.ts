import { collectInMemory, parseSetting, resolveConfig, trainModel } from '../src/internal';
import { base, registry } from './toy-plugin';

export const configWith = (...settings) => resolveConfig(registry, [base, ...settings.map(parseSetting)]);

export const frameOf = (width) => ({
  width,
  height: 1,
  color: new Uint8Array(3 * width),
  camera: { width, height: 1, fx: 9, fy: 9, cx: 0, cy: 0 },
});

/** Trains on frames whose names are their widths. */
export const train = (config, more = {}) =>
  trainModel({
    registry,
    config,
    classes: [{ id: 1, name: 'café', color: '#000000', object: true }],
    frames: ['1', '2', '3', '4', '5', '6'],
    collect: collectInMemory(registry, (name) => ({ frame: frameOf(Number(name)), truth: {} })),
    ...more,
  });
