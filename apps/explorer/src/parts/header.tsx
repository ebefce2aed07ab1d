import { useRef, type ReactNode } from 'react';
import { counted } from '../data/format';
import type { Run } from '../data/run';
import { useSession } from '../data/session';
import type { BaselineControl } from '../data/use-baseline';

function describeRun({ subject, dataset, frames }: Run): string {
  return `${subject} on ${dataset} · ${counted(frames.length, 'frames')}`;
}

export function Header({ control, children }: { control: BaselineControl; children: ReactNode }): ReactNode {
  const { run, baseline } = useSession();
  const picker = useRef<HTMLInputElement>(null);
  return (
    <header className="top">
      <div className="run">
        <h1>{run.name}</h1>
        <p title={describeRun(run)}>
          <span className="task">{run.task}</span> {describeRun(run)}
        </p>
      </div>
      <nav>{children}</nav>
      <div className="compare">
        {baseline && (
          <span className="baseline" title={describeRun(baseline)}>
            <span>
              against <b>{baseline.name}</b>
            </span>
            <button aria-label="Stop comparing" onClick={control.clear}>
              ×
            </button>
          </span>
        )}
        <button title="Pick another report, or drop it on this page" onClick={() => picker.current?.click()}>
          Compare…
        </button>
        <input
          ref={picker}
          type="file"
          accept=".html"
          hidden
          onChange={({ target }) => {
            void control.load(target.files?.[0]);
            // The same file may be picked again once it has been rewritten.
            target.value = '';
          }}
        />
      </div>
    </header>
  );
}
