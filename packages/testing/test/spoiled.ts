import { createRegistry } from '@depthcut/presets';

const builtIn = createRegistry().stages();

/** A plugin with a copy of a built-in stage, `spoiled`, whose results pass through `spoil`. */
export function spoiledPlugin(id, spoil = (result) => result, declare = () => ({})) {
  const stage = builtIn.find((other) => other.id === id);
  const create = (options, context) => {
    const compute = stage.create(options, context);
    return async (inputs) => spoil(await compute(inputs), inputs);
  };
  const gives = stage.kind === 'derivation' ? 'spoiled' : undefined;
  const stages = [{ ...stage, id: 'spoiled', gives, create, ...declare(stage) }];
  return () => ({ name: 'spoiler', apiVersion: 1, stages });
}

/** `spoil` for one field of a result, named as in `vectors.values`. */
export function at(path, change) {
  const [key, ...rest] = path.split('.');
  return (result) => ({ ...result, [key]: (rest.length > 0 ? at(rest.join('.'), change) : change)(result[key]) });
}

export const shortened = (values) => values.slice(1);
export const holding = (value) => (values) => values.with(0, value);
