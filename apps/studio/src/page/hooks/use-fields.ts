import { useShallow } from 'zustand/react/shallow';
import { useStudio, type State } from '../state/store';

/** Some fields of the state. The component renders again when one of them changes. */
export function useFields<Key extends keyof State>(...keys: Key[]): Pick<State, Key> {
  return useStudio(useShallow((state) => Object.fromEntries(keys.map((key) => [key, state[key]])) as Pick<State, Key>));
}
