import { useState, type ReactNode } from 'react';
import { milliseconds, sortBy } from '../data/format';
import type { Run } from '../data/run';
import { useSession } from '../data/session';
import { Card } from '../parts/card';

const SLOWEST = 9;

export function StageTimes(): ReactNode {
  const { run, baseline } = useSession();
  const [showsAll, setShowsAll] = useState(false);
  const stageOf = (name: string, of?: Run): Run['stages'][number] | undefined =>
    of?.stages.find((stage) => stage.name === name);
  const longer = (name: string): number => Math.max(...[run, baseline].map((of) => stageOf(name, of)?.median ?? 0));
  const all = [...run.stages, ...(baseline?.stages ?? [])].map(({ name }) => name);
  const [total, ...stages] = sortBy([...new Set(all)], longer, true);
  const width = (time = 0): string => `${(100 * time) / longer(stages[0])}%`;

  const row = (name: string): ReactNode => {
    const [own, before] = [stageOf(name, run), stageOf(name, baseline)];
    return (
      <tr key={name} className={name === total ? 'total' : undefined}>
        <th title={name}>{name}</th>
        <td className="bars">
          {name !== total && <i style={{ width: width(own?.median) }} />}
          {name !== total && baseline && <i className="before" style={{ width: width(before?.median) }} />}
        </td>
        <td title={own && `Nine frames in ten take at most ${milliseconds(own.slow)} ms`}>
          {own ? milliseconds(own.median) : '–'}
        </td>
        {baseline && <td className="muted">{before ? milliseconds(before.median) : '–'}</td>}
      </tr>
    );
  };

  const toggle = stages.length > SLOWEST && (
    <button onClick={() => setShowsAll(!showsAll)}>{showsAll ? 'Slowest' : `All ${stages.length}`}</button>
  );
  return (
    <Card title="Time per stage" hint={`Median ms a frame${baseline ? '. The baseline is grey' : ''}`} tools={toggle}>
      <table className="times">
        <tbody>{[...(showsAll ? stages : stages.slice(0, SLOWEST)), total].map(row)}</tbody>
      </table>
    </Card>
  );
}
