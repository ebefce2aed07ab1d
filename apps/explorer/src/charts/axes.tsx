import type { ReactNode } from 'react';

/** In the units of the view box, which are about pixels. */
export const PLOT = { width: 420, height: 220, left: 36, right: 404, top: 8, bottom: 182 };

/** A place along an axis, from 0 to 1, and its label. */
export type Tick = readonly [place: number, label: string];

export const toX = (place: number): number => PLOT.left + place * (PLOT.right - PLOT.left);
export const toY = (place: number): number => PLOT.bottom - place * (PLOT.bottom - PLOT.top);

export const FRACTION_TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1].map((place): Tick => [place, String(place)]);

export function Axes({ x, y, label }: { x: readonly Tick[]; y: readonly Tick[]; label: string }): ReactNode {
  return (
    <g className="axes">
      {y.map(([place, text]) => (
        <g key={place}>
          <line x1={PLOT.left} x2={PLOT.right} y1={toY(place)} y2={toY(place)} />
          <text x={PLOT.left - 8} y={toY(place) + 4} textAnchor="end">
            {text}
          </text>
        </g>
      ))}
      {x.map(([place, text]) => (
        <text key={place} x={toX(place)} y={PLOT.bottom + 16} textAnchor="middle">
          {text}
        </text>
      ))}
      <text x={toX(0.5)} y={PLOT.height - 3} textAnchor="middle">
        {label}
      </text>
    </g>
  );
}
