import { percent, sumOf } from '@depthcut/core/internal';
import type { ReactNode } from 'react';
import type { Layer, TimedLayer } from '../../../engine/layers';
import type { StageTime } from '../../../engine/open-frames';
import type { Scores } from '../../../engine/scores';
import { Swatch } from '../common/controls';

export function totalTime(times: readonly StageTime[]): string {
  const total = sumOf(times, ({ milliseconds }) => milliseconds);
  return total >= 1000 ? `${(total / 1000).toFixed(1)} s` : `${total.toFixed(total < 10 ? 1 : 0)} ms`;
}

export function Legend({ layer: { legend, scale, summary } = {} }: { layer?: Layer }): ReactNode {
  return (
    <ul className="legend" aria-label="Legend">
      {scale && (
        <li>
          {scale.low.toFixed(1)}
          <span className="ramp" style={{ background: `linear-gradient(to right, ${scale.stops.join()})` }} />
          {scale.high.toFixed(1)} {scale.unit}
        </li>
      )}
      {legend?.map(({ id, name, color, share }) => (
        <li key={id} title={`${percent(share)} of the pixels`}>
          <Swatch color={color} /> {name}
        </li>
      ))}
      {summary && <li className="summary">{summary}</li>}
    </ul>
  );
}

export function Figures({ layer, scores = {} }: { layer?: TimedLayer; scores?: Scores }): ReactNode {
  const times = layer?.times ?? [];
  const ran = times.filter((time) => time.ran);
  return (
    <dl className="figures">
      {Object.entries(scores).map(([name, value]) => (
        <div key={name} title="Against this frame's labels">
          <dt>{name}</dt>
          <dd>{percent(value)}</dd>
        </div>
      ))}
      {times.length > 0 && (
        <div title={`${ran.length} of ${times.length} steps ran just now, in ${totalTime(ran)}; the rest were kept`}>
          <dt>Time</dt>
          <dd>{totalTime(times)}</dd>
        </div>
      )}
    </dl>
  );
}
