import { LoaderCircle, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFields } from '../../hooks/use-fields';
import { stopAndReset } from '../../state/pipeline';
import { set } from '../../state/store';
import { Button } from './controls';

export function Problem({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="problem" role="alert">
      <TriangleAlert size={16} aria-hidden />
      <div>{children}</div>
    </div>
  );
}

/** Fades in once a wait has become noticeable. */
export function Working(): ReactNode {
  return (
    <div className="working">
      <LoaderCircle size={14} className="spin" aria-hidden /> Running
      <Button className="quiet" title="Stop, and go back to the model's config" action={stopAndReset}>
        Stop
      </Button>
    </div>
  );
}

export function OpacitySlider(): ReactNode {
  const { opacity } = useFields('opacity');
  return (
    <label className="slider" title="H hides and shows the overlay">
      Overlay
      <input
        type="range"
        max={1}
        step={0.05}
        value={opacity}
        onChange={({ target }) => set({ opacity: target.valueAsNumber })}
      />
    </label>
  );
}
