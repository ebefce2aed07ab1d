import type { Cell } from '@depthcut/report/internal';
import type { ReactNode } from 'react';
import type { Frame } from '../data/run';
import { useSession } from '../data/session';
import { FrameScores } from './frame-scores';
import { Panels } from './panels';

interface FrameListProps {
  readonly frames: readonly Frame[];
  /** How many of them are listed. The enlarged view steps through all. */
  readonly shown?: number;
  readonly focus?: Cell;
  noteOf?(frame: Frame): string;
}

export function FrameList({ frames, shown, focus, noteOf }: FrameListProps): ReactNode {
  const { enlarge } = useSession();
  const pictured = frames.filter(({ picture }) => picture);
  return (
    <ol className="frames">
      {frames.slice(0, shown).map((frame) => {
        const { name, picture } = frame;
        const open = (): void => enlarge({ frames: pictured, position: pictured.indexOf(frame), focus });
        return (
          <li key={name} className={picture ? 'pictured' : undefined} onClick={picture && open}>
            <header>
              <h3>{picture ? <button title="Enlarge">{name}</button> : name}</h3>
              {noteOf && <span>{noteOf(frame)}</span>}
              <FrameScores frame={frame} most={focus && 1} />
              {!picture && <span className="muted end">no picture</span>}
            </header>
            {picture && <Panels name={name} picture={picture} size={focus ? 'narrow' : 'wide'} focus={focus} />}
          </li>
        );
      })}
    </ol>
  );
}
