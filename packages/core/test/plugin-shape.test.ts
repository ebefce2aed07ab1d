import * as z from 'zod';
import { expect, test } from 'vitest';
import { Registry } from '../src';

const noop = () => ({});
const learning = { usesClasses: false, needs: [], options: [], collect: noop, fit: noop };
const sound = {
  kind: 'descriptor',
  form: 'dense',
  id: 'mine',
  version: 1,
  description: 'Mine.',
  needs: ['view'],
  options: z.object({ radius: z.number() }),
  learning,
  create: noop,
};
const pluginWith = (stage) => () => ({ name: 'ours', apiVersion: 1, stages: [stage] });

test('a sound stage is registered, and its results will be checked', () => {
  expect(new Registry([pluginWith(sound)]).isChecked(sound)).toBe(true);
});

test.each([
  [{ kind: 'descripter' }, /kind: .*"descriptor"/],
  [{ id: 'a.b' }, /id: it must start with a letter/],
  [{ id: 'none' }, /id: .* not be "none"/],
  [{ version: '1' }, /version: .*expected number/],
  [{ needs: 'view' }, /needs: .*expected array/],
  [{ form: undefined }, /needs a form: dense, masked or regional/],
  [{ options: { radius: z.number() } }, /options: it must be a z\.object/],
  [{ options: z.object({ pooler: z.string() }) }, /"pooler" names a stage in a config/],
  [{ create: undefined }, /create: it must be a function/],
  [{ optinal: [] }, /unknown key "optinal"\. Did you mean "optional"/],
  [{ learning: { ...learning, fit: null } }, /learning\.fit: it must be a function/],
  [{ learning: { ...learning, options: ['radios'] } }, /no option "radios"\. Did you mean "radius"/],
  [{ kind: 'derivation' }, /must name the product that it gives/],
  [{ kind: 'ranker', gives: 'order' }, /gives "proposals", not "order"/],
])('a stage with %o is refused in the name of its plugin', (change, reason) => {
  const register = () => new Registry([pluginWith({ ...sound, ...change })]);
  expect(register).toThrow(/^Plugin "ours", stage "/);
  expect(register).toThrow(reason);
});

test.each([
  [() => undefined, /Plugin file:mine\.js must return \{ name, apiVersion, stages \}/],
  [async () => pluginWith(sound)(), /Plugin file:mine\.js must return .* not a promise/],
  [({ zod }) => zod.object({}), /Plugin file:mine\.js failed while it declared its stages: .*undefined/],
  [() => ({ name: 'ours', stages: [] }), /Plugin "ours" names no apiVersion; this is version 1/],
  [() => ({ name: 'ours', apiVersion: 1, stages: sound }), /Plugin "ours" must have a list of stages/],
  [pluginWith(null), /Plugin "ours", stage 0: /],
])('a malformed plugin is refused by its name or address (%#)', (factory, message) => {
  expect(() => new Registry([Object.assign(factory, { address: 'file:mine.js' })])).toThrow(message);
});
