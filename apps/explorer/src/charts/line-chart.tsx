import type { Chart } from '@depthcut/report/internal';
import { useState, type PointerEvent, type ReactNode } from 'react';
import { difference, formatValue, sortBy } from '../data/format';
import { useSession } from '../data/session';
import { Card } from '../parts/card';
import { Delta } from '../parts/delta';
import { Swatch } from '../parts/swatch';
import { Axes, FRACTION_TICKS, PLOT, toX, toY, type Tick } from './axes';

type Points = Chart['series'][number]['points'];

const colorOf = (series: number): string => `var(--series-${series})`;

/** Counts are spaced by their logarithm. */
function horizontalAxis({ x }: Chart, values: readonly number[]): { place: (value: number) => number; ticks: Tick[] } {
  if (x.scale === 'fraction') return { place: (value) => value, ticks: FRACTION_TICKS };
  const most = Math.max(2, ...values);
  const place = (value: number): number => Math.log(value) / Math.log(most);
  const round = [1, 3, 10, 30, 100, 300, 1000, 3000].filter((value) => place(value) < 0.92);
  return { place, ticks: [...round, most].map((value) => [place(value), String(value)]) };
}

export function LineChart({ chart }: { chart: Chart }): ReactNode {
  const before = useSession().baseline?.charts.find(({ title }) => title === chart.title);
  const [own, theirs] = [chart, before].map((each) => each?.series.at(0)?.points.map(([x]) => x) ?? []);
  const { place, ticks } = horizontalAxis(chart, [...own, ...theirs]);
  const [pointed, setPointed] = useState<number>();
  const marked = pointed ?? (chart.x.scale === 'count' ? own.at(-1) : own[own.length >> 1]);

  const path = (points: Points): string => points.map(([x, y]) => `${toX(place(x))},${toY(y)}`).join(' ');
  const valueOf = (points: Points = []): number | null => points.find(([x]) => x === marked)?.[1] ?? null;
  function point({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    const at = ((clientX - left) / width) * PLOT.width;
    setPointed(sortBy(own, (x) => Math.abs(toX(place(x)) - at)).at(0));
  }

  return (
    <Card title={chart.title} hint={before ? `${chart.hint}. The baseline is dashed` : chart.hint}>
      <svg
        className="chart"
        viewBox={`0 0 ${PLOT.width} ${PLOT.height}`}
        role="img"
        aria-label={chart.title}
        onPointerMove={point}
        onPointerLeave={() => setPointed(undefined)}
      >
        <Axes x={ticks} y={FRACTION_TICKS} label={chart.x.label} />
        {before?.series.map(({ label, points }, index) => (
          <polyline key={label} className="before" points={path(points)} stroke={colorOf(index)} />
        ))}
        {chart.series.map(({ label, points }, index) => (
          <g key={label}>
            <polyline points={path(points)} stroke={colorOf(index)} />
            {marked !== undefined && (
              <circle cx={toX(place(marked))} cy={toY(valueOf(points) ?? 0)} r={3.5} fill={colorOf(index)} />
            )}
          </g>
        ))}
      </svg>
      <ul className="legend">
        <li>
          {chart.x.scale === 'count' ? 'k' : chart.x.label} = <b>{formatValue(marked ?? null, chart.x.scale)}</b>
        </li>
        {chart.series.map(({ label, points }, index) => (
          <li key={label}>
            <Swatch color={colorOf(index)} />
            {label} <b>{formatValue(valueOf(points), 'fraction')}</b>
            <Delta
              change={difference(valueOf(points), valueOf(before?.series.at(index)?.points))}
              figure={{ format: 'fraction', better: 'higher' }}
            />
          </li>
        ))}
      </ul>
    </Card>
  );
}
