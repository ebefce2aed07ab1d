import type { ReactNode } from 'react';
import { SHORTCUTS } from '../state/shortcuts';
import type { State } from '../state/store';
import { Dialog } from './common/dialog';

type Row = readonly [keys: readonly string[], description: string];

const LOOKING: readonly Row[] = [
  [['Ctrl+wheel'], 'Zoom'],
  [['Space+drag'], 'Pan, as the middle button does'],
];

const LABELLING: readonly Row[] = [
  [['Click'], 'Take the proposal as a new object'],
  [['Wheel', '[', ']'], 'Smaller, larger proposal or brush'],
  [['Shift+click'], 'Add to the last object'],
  [['Right button'], 'Erase'],
  [['Alt+click'], 'Take up a class and its object'],
];

function keysOf(...modes: (State['mode'] | undefined)[]): Row[] {
  return SHORTCUTS.filter(({ mode }) => modes.includes(mode)).map(({ keys, shown, description }) => [
    shown ? [shown] : keys,
    description,
  ]);
}

function Rows({ title, rows }: { title: string; rows: readonly Row[] }): ReactNode {
  return (
    <section>
      <h3>{title}</h3>
      {rows.map(([keys, description]) => (
        <p key={description}>
          <span>{description}</span>
          {keys.map((key) => (
            <kbd key={key}>{key}</kbd>
          ))}
        </p>
      ))}
    </section>
  );
}

export function HelpDialog(): ReactNode {
  return (
    <Dialog title="Keys and mouse">
      <div className="help">
        <Rows title="Looking" rows={[...keysOf(undefined, 'inspect'), ...LOOKING]} />
        <Rows title="Labelling with the mouse" rows={LABELLING} />
        <Rows title="Labelling with keys" rows={keysOf('label')} />
      </div>
    </Dialog>
  );
}
