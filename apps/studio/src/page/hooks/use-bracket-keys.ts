import { useEffect, useEffectEvent } from 'react';
import { keyName } from '../state/shortcuts';

/** `[` and `]` do what the wheel does. */
export function useBracketKeys(onStep: ((step: number) => void) | undefined): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const name = keyName(event);
    if (name === '[' || name === ']') onStep?.(name === ']' ? 1 : -1);
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}
