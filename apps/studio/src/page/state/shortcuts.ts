import { LAYER_TITLES, type LayerName } from '../../engine/requests';
import { stepFrame } from './datasets';
import { accept, redo, undo } from './editing';
import { attempt, get, set, WHOLE_FRAME, type State } from './store';
import { goToLeastCertain, train } from './training';

interface Shortcut {
  /** As `keyName` spells them. */
  readonly keys: readonly string[];
  /** What the help shows in place of the keys. */
  readonly shown?: string;
  readonly description: string;
  readonly mode?: State['mode'];
  /** It is handed the position of the key that was pressed. */
  run(key: number): unknown;
}

const DIGITS = [...'1234567890'];

function chooseClass(position: number): void {
  const chosen = get().table.classes[position];
  if (chosen) set({ classId: chosen.id, erasing: false });
}

export const SHORTCUTS: readonly Shortcut[] = [
  { keys: ['←', '→'], description: 'Previous, next frame', run: (key) => stepFrame(key ? 1 : -1) },
  { keys: ['I', 'L'], description: 'Inspect, label', run: (key) => set({ mode: key ? 'label' : 'inspect' }) },
  { keys: ['F'], description: 'Fit the frame', run: () => set({ viewport: WHOLE_FRAME }) },
  { keys: ['H'], description: 'Hide or show the overlay', run: () => set({ opacity: get().opacity > 0 ? 0 : 1 }) },
  { keys: ['?'], description: 'This list', run: () => set({ dialog: 'help' }) },
  {
    keys: DIGITS,
    shown: '1 … 0',
    description: 'Show a stage',
    mode: 'inspect',
    run: (key) => set({ layer: Object.keys(LAYER_TITLES)[key] as LayerName }),
  },
  { keys: DIGITS, shown: '1 … 0', description: 'One of the first ten classes', mode: 'label', run: chooseClass },
  {
    keys: ['↑', '↓'],
    description: 'Previous, next class',
    mode: 'label',
    run: (key) => chooseClass(get().table.classes.findIndex(({ id }) => id === get().classId) + (key ? 1 : -1)),
  },
  {
    keys: ['C', 'S', 'B'],
    description: 'Click, superpixel brush, pixel brush',
    mode: 'label',
    run: (key) => set({ tool: (['click', 'superpixels', 'pixels'] as const)[key] }),
  },
  { keys: ['E'], description: 'Erase', mode: 'label', run: () => set({ erasing: !get().erasing }) },
  { keys: ['K'], description: 'Keep other classes', mode: 'label', run: () => set({ protect: !get().protect }) },
  { keys: ['Ctrl+Z'], description: 'Undo', mode: 'label', run: undo },
  { keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], description: 'Redo', mode: 'label', run: redo },
  { keys: ['T'], description: 'Train', mode: 'label', run: () => train() },
  {
    keys: ['P'],
    description: 'Show the prediction',
    mode: 'label',
    run: () => set({ showPrediction: !get().showPrediction }),
  },
  { keys: ['A'], description: 'Accept the prediction', mode: 'label', run: accept },
  { keys: ['N'], description: 'Least certain frame', mode: 'label', run: goToLeastCertain },
];

const ARROWS: Record<string, string> = { ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' };

/** Undefined while the key belongs to a field or a dialog. */
export function keyName({ key, ctrlKey, metaKey, shiftKey, altKey, target }: KeyboardEvent): string | undefined {
  const typing = 'input:not([type=checkbox], [type=range]), select, textarea, dialog';
  if (altKey || (target as Element).closest(key in ARROWS ? `${typing}, [type=range]` : typing)) return undefined;
  const name = ARROWS[key] ?? key.toUpperCase();
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : name;
}

export function runShortcut(event: KeyboardEvent): void {
  const name = keyName(event) ?? '';
  const shortcut = SHORTCUTS.find(({ keys, mode = get().mode }) => mode === get().mode && keys.includes(name));
  if (!shortcut) return;
  event.preventDefault();
  attempt(() => shortcut.run(shortcut.keys.indexOf(name)));
}
