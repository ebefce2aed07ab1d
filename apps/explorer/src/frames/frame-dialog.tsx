import { useEffect, useRef, type CSSProperties, type ReactNode } from 'react';
import { useSession, type Enlarged } from '../data/session';
import { Swatch } from '../parts/swatch';
import { FrameScores } from './frame-scores';
import { Panels } from './panels';

const STEPS: Record<string, number | undefined> = { ArrowLeft: -1, ArrowRight: 1 };

export function FrameDialog({ frames, position, focus }: Enlarged): ReactNode {
  const { enlarge } = useSession();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);

  const frame = frames[position];
  const { name, picture } = frame;
  if (!picture) return null;
  const step = (by = 0): void => enlarge({ frames, focus, position: (position + by + frames.length) % frames.length });
  const classKeys = [...picture.truth.keys, ...picture.prediction.keys].filter(({ classId }) => classId !== undefined);

  return (
    <dialog
      ref={dialog}
      aria-label={name}
      style={{ '--aspect': picture.width / picture.height } as CSSProperties}
      onClose={() => enlarge(undefined)}
      onClick={({ target, currentTarget }) => target === currentTarget && currentTarget.close()}
      onKeyDown={({ key }) => step(STEPS[key])}
    >
      <div className="enlarged">
        <Panels name={name} picture={picture} size="large" focus={focus} />
        <aside>
          <div className="tools">
            <button aria-label="Previous frame" onClick={() => step(-1)}>
              ←
            </button>
            <button aria-label="Next frame" onClick={() => step(1)}>
              →
            </button>
            <span className="muted">
              {position + 1} of {frames.length}
            </span>
            <button className="end" aria-label="Close" onClick={() => dialog.current?.close()}>
              ×
            </button>
          </div>
          <h2>{name}</h2>
          <FrameScores frame={frame} />
          <ul>
            {[...new Map(classKeys.map((key) => [key.name, key.color]))].map(([label, color]) => (
              <li key={label}>
                <Swatch color={color} />
                {label}
              </li>
            ))}
          </ul>
        </aside>
      </div>
    </dialog>
  );
}
