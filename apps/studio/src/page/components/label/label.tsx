import { Brush, Eraser, Lock, MousePointerClick, Redo2, Shapes, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFields } from '../../hooks/use-fields';
import { NO_HISTORY, redo, undo } from '../../state/editing';
import { set, type Shown } from '../../state/store';
import { Button } from '../common/controls';
import { Slider } from '../common/pane';
import { LabelPane } from './label-pane';
import { RADII } from './use-brush';

const TOOLS = [
  { tool: 'click', icon: MousePointerClick, name: 'Click', title: 'Take object proposals', shortcut: 'C' },
  { tool: 'superpixels', icon: Shapes, name: 'Superpixels', title: 'Paint superpixels', shortcut: 'S' },
  { tool: 'pixels', icon: Brush, name: 'Pixels', title: 'Paint pixels', shortcut: 'B' },
] as const;

export function Label({ shown }: { shown: Shown }): ReactNode {
  const { tool: chosen, erasing, protect, histories } = useFields('tool', 'erasing', 'protect', 'histories');
  const { done, undone } = histories.get(shown.request.entry.name) ?? NO_HISTORY;
  return (
    <>
      <div className="toolbar">
        <div className="segments">
          {TOOLS.map(({ tool, name, ...rest }) => (
            <Button key={tool} pressed={tool === chosen} action={() => set({ tool })} {...rest}>
              {name}
            </Button>
          ))}
        </div>
        <Button
          icon={Eraser}
          pressed={erasing}
          title="The right button erases too"
          shortcut="E"
          action={() => set({ erasing: !erasing })}
        >
          Erase
        </Button>
        <Button
          icon={Lock}
          pressed={protect}
          title="Never paint over another class"
          shortcut="K"
          action={() => set({ protect: !protect })}
        >
          Keep others
        </Button>
        {chosen !== 'click' && <Slider field="radius" label="Size" min={RADII.least} max={RADII.most} />}
        <span className="spacer" />
        <Button icon={Undo2} title="Undo" shortcut="Ctrl+Z" disabled={done.length === 0} action={undo} />
        <Button icon={Redo2} title="Redo" shortcut="Ctrl+Shift+Z" disabled={undone.length === 0} action={redo} />
      </div>
      <div className="panes">
        <LabelPane shown={shown} />
      </div>
    </>
  );
}
