import { counted, percent } from '@depthcut/core/internal';
import { Plus, Tag } from 'lucide-react';
import { memo, useEffect, useRef, useState, type ReactNode } from 'react';
import type { Survey } from '../../engine/worker';
import type { Place } from '../../storage/folder';
import type { FrameEntry } from '../../storage/layout';
import { useFields } from '../hooks/use-fields';
import { useResult } from '../hooks/use-result';
import { addRoom, ROOM, showFrame } from '../state/datasets';
import { readThumbnail } from '../state/reading';
import { attempt, get } from '../state/store';
import { Button } from './common/controls';
import { Picture } from './common/picture';

export function FrameList(): ReactNode {
  const { place, frames, current, surveys } = useFields('place', 'frames', 'current', 'surveys');
  return (
    <nav className="frames" aria-label="Frames">
      <h2>
        {counted(frames.length, 'frame')} <small>{frames.filter(({ labelled }) => labelled).length} with labels</small>
      </h2>
      <div className="scroll" key={place?.id}>
        {place &&
          frames.map((entry) => (
            <FrameCard
              key={entry.name}
              place={place}
              entry={entry}
              chosen={entry.name === current}
              survey={surveys.get(entry.name)}
            />
          ))}
        {place?.id === ROOM.id && (
          <Button icon={Plus} className="dashed" action={addRoom}>
            Another room
          </Button>
        )}
      </div>
    </nav>
  );
}

interface CardProps {
  readonly place: Place;
  readonly entry: FrameEntry;
  readonly chosen: boolean;
  readonly survey?: Survey;
}

const FrameCard = memo(function FrameCard({ place, entry, chosen, survey }: CardProps): ReactNode {
  const card = useRef<HTMLButtonElement>(null);
  const [visible, setVisible] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) => setVisible(changes[changes.length - 1].isIntersecting));
    observer.observe(card.current as Element);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    if (chosen) card.current?.scrollIntoView({ block: 'nearest' });
  }, [chosen]);
  const photo = useResult(
    (signal) => (visible ? readThumbnail({ place, entry, revision: get().revision }, signal) : undefined),
    [visible],
  );

  return (
    <button
      ref={card}
      className="card"
      aria-label={entry.name}
      aria-current={chosen}
      onClick={() => attempt(() => showFrame(entry.name))}
    >
      <span className="thumbnail">
        {visible && <Picture picture={survey?.thumbnail ?? photo.value} />}
        {survey && (
          <span className="doubt" title="The model's mean doubt, with labelled pixels counted as certain">
            {percent(survey.doubt, 0)} doubt
          </span>
        )}
      </span>
      <span className="name">
        <span>{entry.name}</span>
        {entry.labelled && <Tag size={12} aria-label="has labels" />}
      </span>
    </button>
  );
});
