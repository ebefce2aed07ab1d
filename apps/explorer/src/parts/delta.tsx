import type { Figure } from '@depthcut/report/internal';
import type { ReactNode } from 'react';
import { formatValue } from '../data/format';
import type { Value } from '../data/run';

/** A change from the baseline, coloured by whether it is for the better. Percentages change by points. */
export function Delta({ change, figure }: { change: Value; figure: Pick<Figure, 'format' | 'better'> }): ReactNode {
  if (change === null) return null;
  const size = formatValue(Math.abs(change), figure.format).replace('%', '');
  if (Number(size) === 0) return <span className="delta">±0</span>;
  const verdict = figure.better && (change > 0 === (figure.better === 'higher') ? 'good' : 'bad');
  return <span className={`delta ${verdict ?? ''}`}>{(change > 0 ? '+' : '−') + size}</span>;
}
