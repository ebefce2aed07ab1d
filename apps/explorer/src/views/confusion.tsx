import { useState, type ReactNode } from 'react';
import { CellFrames } from '../classes/cell-frames';
import { ConfusionMatrix } from '../classes/confusion-matrix';
import { sortBy } from '../data/format';
import { useSession } from '../data/session';
import { Card } from '../parts/card';

const MOST_CLASSES = 50;

export function Confusion(): ReactNode {
  const { run, baseline } = useSession();
  const [wantsChange, setWantsChange] = useState(false);
  const showsChange = wantsChange && baseline !== undefined;

  // Cells come largest first, so the classes that are only ever predicted follow by their largest mistake.
  const present = sortBy([...new Set(run.cells.map(({ trueId }) => trueId))], run.totalOf, true);
  const used = [...new Set([...present, ...run.cells.map(({ predictedId }) => predictedId)])];
  const [trueIds, predictedIds] = [present, used].map((ids) => ids.slice(0, MOST_CLASSES));

  const meaning = showsChange
    ? 'Blue is better than the baseline, and red worse'
    : 'Each row shows where the pixels of one class went';
  const limit = used.length > MOST_CLASSES ? ` Only the ${MOST_CLASSES} largest classes fit; Classes has all.` : '';
  const tools = baseline && (
    <label>
      <input type="checkbox" checked={showsChange} onChange={({ target }) => setWantsChange(target.checked)} />
      Show the change
    </label>
  );
  return (
    <div className="split">
      <Card title="Confusion matrix" hint={`${meaning}. Click a cell for its frames.${limit}`} tools={tools}>
        <ConfusionMatrix trueIds={trueIds} predictedIds={predictedIds} showsChange={showsChange} />
      </Card>
      <CellFrames />
    </div>
  );
}
