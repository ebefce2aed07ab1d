import { putMatrix, takeMatrix, withArena, zeroMatrix, type ArenaMatrix } from '@depthcut/kernels/internal';
import { adamStep, blend, muonStep, type NetTensors, type UntrainedNet } from '@depthcut/learn/internal';

/** Starts the names of the layers that turn features into answers. Only training has them. */
export const ANSWER_LAYERS = 'answer-';

/** All that a training run must keep to carry on. */
export type TrainingState = Readonly<Record<'tensors' | 'means' | 'squares' | 'moments', NetTensors>>;

export interface ShardResult {
  readonly slopes: NetTensors;
  readonly moments: NetTensors;
}

interface Step {
  /** From 1. */
  readonly number: number;
  readonly rate: number;
  readonly decay: number;
}

/** The layers' usual moments are those of about this many last shards. */
const SHARDS_REMEMBERED = 100;

/** Muon for the hidden layers' weights, and AdamW for the rest. */
export function applyStep(
  state: TrainingState,
  { outputs }: UntrainedNet,
  results: readonly ShardResult[],
  { number, rate, decay }: Step,
): void {
  for (const [name, { length }] of Object.entries(state.tensors)) {
    withArena((arena) => {
      const columns = outputs[name] ?? length;
      const rows = length / columns;
      const put = (values?: Float32Array): ArenaMatrix =>
        values ? putMatrix(arena, { rows, columns, values }) : zeroMatrix(arena, rows, columns);
      const parameter = { ...put(state.tensors[name]), gradient: put() };
      for (const { slopes } of results) blend(parameter.gradient, 1, put(slopes[name]), 1 / results.length);

      const means = put(state.means[name]);
      if (name in outputs && !name.startsWith(ANSWER_LAYERS)) muonStep(parameter, means, rate, decay);
      else {
        const squares = put(state.squares[name]);
        const entry = { parameter, decay: name in outputs ? decay : 0, means: means.address, squares: squares.address };
        adamStep(entry, rate, number);
        state.squares[name] = takeMatrix(arena, squares).values;
      }
      state.means[name] = takeMatrix(arena, means).values;
      state.tensors[name] = takeMatrix(arena, parameter).values;
    });
  }

  results.forEach(({ moments }, index) => {
    const share = 1 / Math.min((number - 1) * results.length + index + 1, SHARDS_REMEMBERED);
    for (const [name, values] of Object.entries(moments)) {
      const usual = state.moments[name] ?? values;
      state.moments[name] = usual.map((value, column) => value + share * (values[column] - value));
    }
  });
}
