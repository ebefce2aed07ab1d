// Where the user was, so that a reload goes on from there. Labels and models are kept elsewhere.
import type { Config } from '@depthcut/core/internal';
import type { Place } from '../../storage/folder';
import { get, useStudio, type State } from './store';

interface Memory extends Partial<Pick<State, 'current' | 'mode' | 'classId' | 'showPrediction'>> {
  /** It holds only while the command is started with the same model and config. */
  readonly pipeline?: { readonly start: string; readonly model?: string; readonly config: Config };
}

const startOf = ({ session }: State): string => JSON.stringify([session.model, session.layers, session.plugins]);
const placeKey = ({ session }: State): string => `depthcut last dataset ${session.folder?.path ?? ''}`;
const memoryKey = ({ id }: Place): string => `depthcut dataset ${id}`;

export function lastPlaceId(): string | null {
  return localStorage.getItem(placeKey(get()));
}

export function recall(place: Place): Memory {
  const memory = JSON.parse(localStorage.getItem(memoryKey(place)) ?? '{}') as Memory;
  return memory.pipeline?.start === startOf(get()) ? memory : { ...memory, pipeline: undefined };
}

export function forget(place: Place): void {
  localStorage.removeItem(memoryKey(place));
}

export function keepMemory(): void {
  const watched = ['current', 'mode', 'classId', 'showPrediction', 'recipes'] as const;
  useStudio.subscribe((state, before) => {
    const { place, current, mode, classId, showPrediction, recipes } = state;
    if (!place || current === undefined || recipes.length === 0) return;
    if (watched.every((key) => state[key] === before[key])) return;
    const pipeline = { start: startOf(state), model: recipes[0].model?.name, config: recipes[0].config };
    const memory: Memory = { current, mode, classId, showPrediction, pipeline };
    localStorage.setItem(memoryKey(place), JSON.stringify(memory));
    localStorage.setItem(placeKey(state), place.id);
  });
}
