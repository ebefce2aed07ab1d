import type { Cell } from '@depthcut/report/internal';
import type { CSSProperties, ReactNode } from 'react';
import { formatValue } from '../data/format';
import { isMistake } from '../data/run';
import { useSession } from '../data/session';
import { describeCell } from './cell-frames';

/** With more columns than this, cells have no room for a number. */
const MOST_NUMBERED = 20;
/** Changes are smaller than shares, so they are coloured more strongly. */
const CHANGE_GAIN = 3;

interface MatrixProps {
  readonly trueIds: readonly number[];
  readonly predictedIds: readonly number[];
  readonly showsChange: boolean;
}

/** The square root keeps small mistakes in sight. */
function shade(strength: number, isGood: boolean): CSSProperties {
  const percent = 100 * Math.sqrt(Math.min(1, strength));
  const background = `color-mix(in srgb, var(${isGood ? '--accent' : '--mistake'}) ${percent}%, transparent)`;
  return { background, color: percent > 60 ? 'white' : undefined };
}

export function ConfusionMatrix({ trueIds, predictedIds, showsChange }: MatrixProps): ReactNode {
  const { run, baseline, cell: selected, selectCell } = useSession();
  const cells = new Map(run.cells.map((cell) => [`${cell.trueId} ${cell.predictedId}`, cell]));

  function entry(trueId: number, predictedId: number): ReactNode {
    const empty: Cell = { trueId, predictedId, amount: 0, frameCount: 0, frames: [] };
    const cell = cells.get(`${trueId} ${predictedId}`) ?? empty;
    const share = cell.amount / run.totalOf(trueId);
    const before = baseline?.shareOf(run.className(trueId), run.className(predictedId)) ?? null;
    const value = showsChange ? share - (before ?? share) : share;
    const points = Math.round(100 * value);
    const was = baseline ? `, was ${formatValue(before, 'percent')}` : '';
    const label = `${describeCell(run, cell)}: ${formatValue(share, 'percent')}${was}`;
    return (
      <td key={predictedId}>
        {(value !== 0 || cell !== empty) && (
          <button
            title={label}
            aria-label={label}
            aria-pressed={selected?.trueId === trueId && selected.predictedId === predictedId}
            style={shade(Math.abs(value) * (showsChange ? CHANGE_GAIN : 1), value > 0 !== isMistake(cell))}
            onClick={() => selectCell(cell)}
          >
            {predictedIds.length <= MOST_NUMBERED &&
              points !== 0 &&
              (showsChange && points > 0 ? `+${points}` : points)}
          </button>
        )}
      </td>
    );
  }

  const label = (id: number, isSelected: boolean): ReactNode => (
    <span className={isSelected ? 'selected' : undefined} title={run.className(id)}>
      {run.className(id)}
    </span>
  );
  return (
    <table className="matrix" style={{ '--columns': predictedIds.length } as CSSProperties}>
      <thead>
        <tr>
          <td>
            predicted →<br />
            true ↓
          </td>
          {predictedIds.map((id) => (
            <th key={id}>{label(id, id === selected?.predictedId)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {trueIds.map((trueId) => (
          <tr key={trueId}>
            <th scope="row">{label(trueId, trueId === selected?.trueId)}</th>
            {predictedIds.map((predictedId) => entry(trueId, predictedId))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
