import { LoaderCircle, TriangleAlert } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { stopAndReset } from '../../state/pipeline';
import { set, useStudio } from '../../state/store';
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

type SliderProps = ComponentProps<'input'> & { readonly field: 'opacity' | 'radius'; readonly label: string };

/** For a number of the state. */
export function Slider({ field, label, title, ...range }: SliderProps): ReactNode {
  const value = useStudio((state) => state[field]);
  return (
    <label className="slider" title={title}>
      {label}
      <input type="range" value={value} onChange={({ target }) => set({ [field]: target.valueAsNumber })} {...range} />
    </label>
  );
}
