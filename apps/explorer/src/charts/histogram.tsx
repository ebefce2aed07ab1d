import type { ReactNode } from 'react';
import { counted, formatValue } from '../data/format';
import type { Run } from '../data/run';
import { useSession } from '../data/session';
import { Card } from '../parts/card';
import { Axes, PLOT, toX, toY, type Tick } from './axes';

const BINS = 20;
const QUANTILES = [
  ['Worst', 0],
  ['Median', 0.5],
  ['Best', 1],
] as const;

function scoresOf(run?: Run): number[] {
  return run?.frames.flatMap(({ values }) => values[0] ?? []) ?? [];
}

/** How the frames' scores are spread. The axis starts at the tenth below the lowest. */
export function Histogram(): ReactNode {
  const { run, baseline } = useSession();
  const [{ label, format }] = run.frameColumns;
  const scores = [scoresOf(run), scoresOf(baseline)];
  const sorted = scores[0].toSorted((a, b) => a - b);
  const start = Math.floor(10 * scores.flat().reduce((least, score) => Math.min(least, score), 0.9)) / 10;
  const scoreAt = (place: number): number => start + place * (1 - start);
  const [counts, before] = scores.map((list) => {
    const bins = new Array<number>(BINS).fill(0);
    for (const score of list) bins[Math.min(BINS - 1, Math.floor((BINS * (score - start)) / (1 - start)))]++;
    return bins;
  });
  const tallest = 4 * Math.ceil(Math.max(1, ...counts, ...before) / 4);
  const xTicks = [0, 0.2, 0.4, 0.6, 0.8, 1].map((place): Tick => {
    return [place, format === 'percent' ? `${Math.round(100 * scoreAt(place))}%` : scoreAt(place).toFixed(2)];
  });
  const yTicks = [0, 0.25, 0.5, 0.75, 1].map((place): Tick => [place, String(place * tallest)]);
  const steps = before.flatMap((count, bin) => [bin, bin + 1].map((x) => `${toX(x / BINS)},${toY(count / tallest)}`));

  return (
    <Card
      title="Frames by score"
      hint={`How many frames reach each score${baseline ? '. The baseline is dashed' : ''}`}
    >
      <svg className="chart" viewBox={`0 0 ${PLOT.width} ${PLOT.height}`} role="img" aria-label="Frames by score">
        <Axes x={xTicks} y={yTicks} label={label} />
        {counts.map((count, bin) => (
          <rect
            key={bin}
            x={toX(bin / BINS) + 1}
            y={toY(count / tallest)}
            width={toX(1 / BINS) - toX(0) - 2}
            height={toY(0) - toY(count / tallest)}
          >
            <title>{`${counted(count, 'frames')} from ${formatValue(scoreAt(bin / BINS), format)}`}</title>
          </rect>
        ))}
        {baseline && <polyline className="before" points={steps.join(' ')} stroke="var(--text)" />}
      </svg>
      <ul className="legend">
        {QUANTILES.map(([name, share]) => (
          <li key={name}>
            {name} <b>{formatValue(sorted.at(Math.round(share * (sorted.length - 1))) ?? null, format)}</b>
          </li>
        ))}
      </ul>
    </Card>
  );
}
