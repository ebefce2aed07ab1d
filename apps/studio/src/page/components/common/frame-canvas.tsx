import { useEffect, useEffectEvent, useRef, useState, type PointerEvent, type ReactNode } from 'react';
import type { Point } from '../../../labelling/internal';
import { useKeyDown } from '../../hooks/use-key-down';
import { useViewport } from '../../hooks/use-viewport';
import { keyName } from '../../state/shortcuts';
import { set } from '../../state/store';
import { Picture } from './picture';

/** What the left and right buttons do where they do not pan. */
export interface Gestures {
  press(point: Point, event: PointerEvent): void;
  drag?(point: Point): void;
  release?(): void;
}

interface CanvasProps {
  readonly photo: ImageData;
  /** Laid over the photo, at its size. */
  readonly children: ReactNode;
  readonly gestures?: Gestures;
  /** Takes the wheel, in steps of 1 for larger and −1 for smaller. Ctrl with the wheel still zooms. */
  readonly onStep?: (step: number) => void;
}

const MIDDLE_BUTTON = 1;
/** Of a wheel or trackpad, in screen pixels. */
const SCROLL_PER_STEP = 40;
const SCROLL_PER_DOUBLING = 300;
/** From this scale on, frame pixels are drawn as squares. */
const CRISP_SCALE = 3;

/** A frame that can be zoomed and panned. */
export function FrameCanvas({ photo, children, gestures, onStep }: CanvasProps): ReactNode {
  const pane = useRef<HTMLDivElement>(null);
  const { scale, left, top, toFrame, pan, zoomAt } = useViewport(pane, photo);
  const [spaceHeld, setSpaceHeld] = useState(false);
  const panningFrom = useRef<Point>(undefined);
  const scrolled = useRef(0);
  // `[` and `]` do what the wheel does.
  useKeyDown((event) => {
    const name = keyName(event);
    if (name === '[' || name === ']') onStep?.(name === ']' ? 1 : -1);
  });

  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    // Shift, which adds to an object, also turns the wheel sideways.
    const distance = event.deltaY || event.deltaX;
    if (!onStep || event.ctrlKey || event.metaKey)
      return zoomAt(toFrame(event), 2 ** (-distance / SCROLL_PER_DOUBLING));
    scrolled.current += distance;
    if (Math.abs(scrolled.current) < SCROLL_PER_STEP) return;
    onStep(-Math.sign(scrolled.current));
    scrolled.current = 0;
  });
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const onSpace = (event: KeyboardEvent): void => {
      if (keyName(event) !== ' ') return;
      if (pane.current?.matches(':hover')) event.preventDefault();
      setSpaceHeld(event.type === 'keydown');
    };
    pane.current?.addEventListener('wheel', onWheel, { signal, passive: false });
    addEventListener('keydown', onSpace, { signal });
    addEventListener('keyup', onSpace, { signal });
    return () => listening.abort();
  }, []);

  const pans = !gestures || spaceHeld;
  return (
    <div
      ref={pane}
      className={pans ? 'canvas pans' : 'canvas'}
      onContextMenu={(event) => event.preventDefault()}
      onPointerDown={(event) => {
        // A class name that is still being typed counts for this click.
        (document.activeElement as HTMLElement | null)?.blur();
        event.currentTarget.setPointerCapture(event.pointerId);
        if (pans || event.button === MIDDLE_BUTTON) panningFrom.current = { x: event.clientX, y: event.clientY };
        else gestures.press(toFrame(event), event);
      }}
      onPointerMove={(event) => {
        const from = panningFrom.current;
        if (from) {
          panningFrom.current = { x: event.clientX, y: event.clientY };
          return pan(event.clientX - from.x, event.clientY - from.y);
        }
        set({ cursor: toFrame(event) });
        gestures?.drag?.(toFrame(event));
      }}
      onLostPointerCapture={() => {
        panningFrom.current = undefined;
        gestures?.release?.();
      }}
      onPointerLeave={() => set({ cursor: undefined })}
    >
      <div
        className={scale >= CRISP_SCALE ? 'frame crisp' : 'frame'}
        style={{ left, top, width: photo.width * scale, height: photo.height * scale }}
      >
        <Picture picture={photo} />
        {children}
      </div>
    </div>
  );
}
