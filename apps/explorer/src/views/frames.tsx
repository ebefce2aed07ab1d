import { useState, type ReactNode } from 'react';
import { counted, difference, sortBy } from '../data/format';
import type { Frame, Value } from '../data/run';
import { useSession } from '../data/session';
import { FrameList } from '../frames/frame-list';
import { Card } from '../parts/card';

const PAGE = 12;

type Order = readonly [label: string, key: (frame: Frame) => Value | string, descending?: boolean];

export function Frames(): ReactNode {
  const { run, baseline } = useSession();
  const picturedCount = run.frames.filter(({ picture }) => picture).length;
  const [filter, setFilter] = useState({ order: '', search: '', picturedOnly: false });
  const [shown, setShown] = useState(PAGE);
  const change = (part: Partial<typeof filter>): void => {
    setFilter({ ...filter, ...part });
    setShown(PAGE);
  };

  const score = ({ values }: Frame): Value => values[0];
  const gain = (frame: Frame): Value => difference(score(frame), baseline?.frameNamed(frame.name)?.values[0]);
  const orders: Order[] = [
    ['Worst first', score],
    ['Best first', score, true],
    ['By name', ({ name }) => name],
  ];
  if (baseline) orders.push(['Most worsened', gain], ['Most improved', gain, true]);
  const [order, key, descending] = orders.find(([label]) => label === filter.order) ?? orders[0];
  const matches = ({ name, picture }: Frame): boolean =>
    name.toLowerCase().includes(filter.search.toLowerCase()) && (!filter.picturedOnly || picture !== undefined);
  const frames = sortBy(run.frames.filter(matches), key, descending);

  const isPartlyPictured = picturedCount < run.frames.length;
  const tools = (
    <>
      {isPartlyPictured && (
        <label>
          <input type="checkbox" onChange={({ target }) => change({ picturedOnly: target.checked })} />
          With pictures only
        </label>
      )}
      <input type="search" placeholder="Find a frame" onChange={({ target }) => change({ search: target.value })} />
      <select aria-label="Order" value={order} onChange={({ target }) => change({ order: target.value })}>
        {orders.map(([label]) => (
          <option key={label}>{label}</option>
        ))}
      </select>
    </>
  );
  const hint = isPartlyPictured
    ? `The report has pictures of ${picturedCount} of its ${counted(run.frames.length, 'frames')}; --pictures sets how many`
    : 'Point at a picture to read it, and click to enlarge it';
  return (
    <Card title={counted(frames.length, 'frames')} hint={hint} tools={tools}>
      <FrameList frames={frames} shown={shown} />
      {frames.length > shown && (
        <button className="more" onClick={() => setShown(shown + 2 * PAGE)}>
          Show more
        </button>
      )}
    </Card>
  );
}
