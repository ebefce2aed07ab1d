import type { Size } from '@depthcut/core/internal';
import { useLayoutEffect, useState, type RefObject } from 'react';
import type { Point } from '../../labelling/internal';
import { get, set, useStudio } from '../state/store';

export interface Placement {
  /** Screen pixels to a frame pixel. */
  readonly scale: number;
  /** Of the frame's corner, within the pane. */
  readonly left: number;
  readonly top: number;
  toFrame(event: { clientX: number; clientY: number }): Point;
  /** In screen pixels. */
  pan(right: number, down: number): void;
  /** The point stays where it is on the screen. */
  zoomAt(point: Point, factor: number): void;
}

const MARGIN = 12;
const ZOOMS = { least: 1, most: 64 };

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** Where a frame lies in a pane. All panes zoom and pan together. */
export function useViewport(pane: RefObject<HTMLElement | null>, { width, height }: Size): Placement {
  const { zoom, centre } = useStudio((state) => state.viewport);
  const [room, setRoom] = useState<Size>({ width, height });
  useLayoutEffect(() => {
    const element = pane.current as HTMLElement;
    const measure = (): void => setRoom({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [pane]);

  const scale = zoom * Math.min((room.width - 2 * MARGIN) / width, (room.height - 2 * MARGIN) / height);
  const [left, top] = [room.width / 2 - centre.x * width * scale, room.height / 2 - centre.y * height * scale];
  const move = (newZoom: number, x: number, y: number): void =>
    set({ viewport: { zoom: newZoom, centre: { x: clamp(x, 0, 1), y: clamp(y, 0, 1) } } });
  return {
    scale,
    left,
    top,
    toFrame({ clientX, clientY }) {
      const corner = (pane.current as HTMLElement).getBoundingClientRect();
      return { x: (clientX - corner.left - left) / scale, y: (clientY - corner.top - top) / scale };
    },
    pan(right, down) {
      const now = get().viewport;
      move(now.zoom, now.centre.x - right / scale / width, now.centre.y - down / scale / height);
    },
    zoomAt(point, factor) {
      const now = get().viewport;
      const newZoom = clamp(now.zoom * factor, ZOOMS.least, ZOOMS.most);
      if (newZoom === ZOOMS.least) return move(newZoom, 0.5, 0.5);
      const towards = (from: number, to: number): number => to + ((from - to) * now.zoom) / newZoom;
      move(newZoom, towards(now.centre.x, point.x / width), towards(now.centre.y, point.y / height));
    },
  };
}
