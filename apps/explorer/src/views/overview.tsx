import type { ReactNode } from 'react';
import { Histogram } from '../charts/histogram';
import { LineChart } from '../charts/line-chart';
import { StageTimes } from '../charts/stage-times';
import { difference, formatValue, sortBy } from '../data/format';
import { useSession } from '../data/session';
import { FrameList } from '../frames/frame-list';
import { Card } from '../parts/card';
import { Delta } from '../parts/delta';

const WORST_FRAMES = 4;

export function Overview(): ReactNode {
  const { run, baseline } = useSession();
  return (
    <>
      <dl className="headline">
        {run.headline.map((figure) => {
          const before = baseline?.headline.find(({ key }) => key === figure.key)?.value;
          return (
            <div key={figure.key} className="card">
              <dt>{figure.label}</dt>
              <dd>
                <b>{formatValue(figure.value, figure.format)}</b>
                <Delta change={difference(figure.value, before)} figure={figure} />
                {before !== undefined && <span className="muted"> from {formatValue(before, figure.format)}</span>}
                <p>{figure.hint}</p>
              </dd>
            </div>
          );
        })}
      </dl>
      <div className="charts">
        <Histogram />
        {run.charts.map((chart) => (
          <LineChart key={chart.title} chart={chart} />
        ))}
        {run.stages.length > 0 && <StageTimes />}
      </div>
      <Card
        title="Worst frames"
        hint="Point at a picture to read it, and click to enlarge it"
        tools={<a href="#frames">All frames</a>}
      >
        <FrameList frames={sortBy(run.frames, ({ values }) => values[0])} shown={WORST_FRAMES} />
      </Card>
    </>
  );
}
