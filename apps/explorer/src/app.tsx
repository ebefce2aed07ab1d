import type { PageData } from '@depthcut/report/internal';
import { useMemo, useState, useSyncExternalStore, type ReactNode } from 'react';
import { counted } from './data/format';
import { caveats, isMistake, openRun, type Run } from './data/run';
import { SessionContext, type Enlarged } from './data/session';
import { useBaseline } from './data/use-baseline';
import { FrameDialog } from './frames/frame-dialog';
import { Header } from './parts/header';
import { Classes } from './views/classes';
import { Confusion } from './views/confusion';
import { Frames } from './views/frames';
import { Overview } from './views/overview';
import { Settings } from './views/settings';

const VIEWS = [
  { hash: '#overview', label: 'Overview', View: Overview },
  { hash: '#classes', label: 'Classes', View: Classes, needs: (run: Run) => run.classTable },
  { hash: '#confusion', label: 'Confusion', View: Confusion, needs: (run: Run) => run.confusion?.unit === 'pixels' },
  { hash: '#frames', label: 'Frames', View: Frames },
  { hash: '#settings', label: 'Settings', View: Settings },
];

function onHashChange(notify: () => void): () => void {
  const handle = (): void => {
    notify();
    scrollTo(0, 0);
  };
  addEventListener('hashchange', handle);
  return () => removeEventListener('hashchange', handle);
}

export function App({ data }: { data: PageData }): ReactNode {
  const [run] = useState(() => openRun(data.report));
  const control = useBaseline(data);
  const { baseline, problem, isDragging } = control;
  const [cell, selectCell] = useState(() => run.cells.find(isMistake) ?? run.cells.at(0));
  const [enlarged, enlarge] = useState<Enlarged>();
  const session = useMemo(() => ({ run, baseline, cell, selectCell, enlarge }), [run, baseline, cell]);

  const hash = useSyncExternalStore(onHashChange, () => location.hash);
  const views = VIEWS.filter(({ needs }) => !needs || needs(run));
  const current = views.find((view) => view.hash === hash) ?? views[0];
  const warnings = useMemo(() => (baseline ? caveats(run, baseline) : []), [run, baseline]);

  return (
    <SessionContext value={session}>
      <title>{`${run.name} · depthcut report`}</title>
      <Header control={control}>
        {views.map((view) => (
          <a key={view.hash} href={view.hash} aria-current={view === current ? 'page' : undefined}>
            {view.label}
          </a>
        ))}
      </Header>
      <main>
        {problem && (
          <p className="notice bad" role="alert">
            {problem}
          </p>
        )}
        {run.failed.length > 0 && (
          <p className="notice bad">
            The scores leave out {counted(run.failed.length, 'frames')} that failed. <a href="#settings">See why</a>
          </p>
        )}
        {warnings.length > 0 && <p className="notice">{warnings.join(' ')}</p>}
        <current.View />
      </main>
      {enlarged && <FrameDialog {...enlarged} />}
      {isDragging && <div className="drop-zone">Drop another report&rsquo;s index.html to compare with it</div>}
    </SessionContext>
  );
}
