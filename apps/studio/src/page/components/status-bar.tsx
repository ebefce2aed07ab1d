import { Camera, Scan, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { pixelAt } from '../hooks/use-choice';
import { useFields } from '../hooks/use-fields';
import { useResult } from '../hooks/use-result';
import { messageOf, set, WHOLE_FRAME } from '../state/store';
import { viewer } from '../state/threads';
import { Button } from './common/controls';
import { Slider } from './common/pane';

export function StatusBar(): ReactNode {
  const { shown, recipes, viewport } = useFields('shown', 'recipes', 'viewport');
  const [request, model = null] = [shown?.request, recipes.at(0)?.model];
  const { value: warnings = [] } = useResult(
    (signal) =>
      request && viewer.call((engine) => engine.warnings(request, model), signal).then((found) => found.map(messageOf)),
    [request, model],
  );
  return (
    <footer className="status">
      {shown && (
        <>
          <Button icon={Camera} className="quiet" title="Set camera and unit" action={() => set({ dialog: 'camera' })}>
            {shown.photo.width}×{shown.photo.height} · {shown.description}
          </Button>
          <span className="warn" title={warnings.join('\n')}>
            {warnings.length > 0 && <TriangleAlert size={13} aria-hidden />} {warnings.join(' ')}
          </span>
          <Distance />
          <Slider field="opacity" label="Overlay" title="H hides and shows the overlay" max={1} step={0.05} />
          <Button
            icon={Scan}
            className="quiet"
            title="Fit the frame"
            shortcut="F"
            action={() => set({ viewport: WHOLE_FRAME })}
          >
            {viewport.zoom.toFixed(1)}×
          </Button>
        </>
      )}
    </footer>
  );
}

function Distance(): ReactNode {
  const { shown, cursor } = useFields('shown', 'cursor');
  const pixel = cursor && shown && pixelAt(cursor, shown.photo);
  if (!cursor || pixel === undefined) return null;
  const metres = shown?.depth?.[pixel];
  return (
    <output aria-label="Under the cursor">
      x {Math.floor(cursor.x)}, y {Math.floor(cursor.y)} <b>{metres ? `${metres.toFixed(3)} m` : 'no depth'}</b>
    </output>
  );
}
