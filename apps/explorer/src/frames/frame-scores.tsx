import type { ReactNode } from 'react';
import { difference, formatValue } from '../data/format';
import type { Frame } from '../data/run';
import { useSession } from '../data/session';
import { Delta } from '../parts/delta';

export function FrameScores({ frame, most }: { frame: Frame; most?: number }): ReactNode {
  const { run, baseline } = useSession();
  const before = baseline?.frameNamed(frame.name);
  return run.frameColumns.slice(0, most).map((figure, column) => (
    <span key={figure.key} className="score" title={figure.hint}>
      <span className="muted">{figure.label}</span> {formatValue(frame.values[column], figure.format)}
      <Delta change={difference(frame.values[column], before?.values[column])} figure={figure} />
    </span>
  ));
}
