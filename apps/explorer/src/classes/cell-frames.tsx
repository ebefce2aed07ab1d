import type { Cell } from '@depthcut/report/internal';
import type { ReactNode } from 'react';
import { counted, difference, formatValue, sortBy } from '../data/format';
import { isMistake, type Run } from '../data/run';
import { useSession } from '../data/session';
import { FrameList } from '../frames/frame-list';
import { Card } from '../parts/card';
import { Delta } from '../parts/delta';
import { Swatch } from '../parts/swatch';

const MOST_CHOICES = 7;

function outcomeOf(run: Run, cell: Cell): string {
  if (run.confusion?.unit === 'objects') return isMistake(cell) ? 'missed' : 'found';
  return isMistake(cell) ? `taken for ${run.className(cell.predictedId)}` : 'labelled right';
}

export function describeCell(run: Run, cell: Cell): string {
  return `${run.className(cell.trueId)} ${outcomeOf(run, cell)}`;
}

/** The selected cell of the confusion matrix, the others of its row, and the frames that it comes from. */
export function CellFrames(): ReactNode {
  const { run, baseline, cell, selectCell } = useSession();
  if (!cell || !run.confusion) return null;
  const { unit } = run.confusion;
  const shareOf = ({ trueId, amount }: Cell): string => formatValue(amount / run.totalOf(trueId), 'percent');
  const names = [run.className(cell.trueId), run.className(cell.predictedId)] as const;
  const choices = run.cells
    .filter(({ trueId }) => trueId === cell.trueId)
    .filter((other, rank) => rank < MOST_CHOICES || other === cell);
  const amounts = new Map(cell.frames.map(([row, amount]) => [run.frames[row], amount]));

  const hint = (
    <>
      {shareOf(cell)} of the class
      <Delta
        change={difference(run.shareOf(...names), baseline?.shareOf(...names))}
        figure={{ format: 'percent', better: isMistake(cell) ? 'lower' : 'higher' }}
      />{' '}
      · {counted(cell.amount, unit)} in {counted(cell.frameCount, 'frames')}
      {cell.frameCount > amounts.size && `, of which ${amounts.size} are listed`}
    </>
  );
  return (
    <Card key={names.join()} className="cell-frames" title={describeCell(run, cell)} hint={hint}>
      <div className="choices">
        {choices.map((other) => (
          <button key={other.predictedId} aria-pressed={other === cell} onClick={() => selectCell(other)}>
            {unit === 'pixels' && <Swatch color={run.classColor(other.predictedId)} />}
            {unit === 'pixels' ? run.className(other.predictedId) : outcomeOf(run, other)}{' '}
            <span className="muted">{shareOf(other)}</span>
          </button>
        ))}
      </div>
      <FrameList
        frames={sortBy([...amounts.keys()], ({ picture }) => (picture ? 0 : 1))}
        focus={cell}
        noteOf={(frame) => counted(amounts.get(frame) ?? 0, unit)}
      />
    </Card>
  );
}
