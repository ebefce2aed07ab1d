import type { LabelMap, Size } from '@depthcut/core/internal';
import { useRef, useState } from 'react';
import { growToSuperpixels, strokeLine, type Point } from '../../../labelling/internal';
import { ink, type Stroke } from '../../state/editing';
import { get, set } from '../../state/store';
import { strokeOf, type ToolState } from './use-click';

export const RADII = { least: 1, most: 80 };
const GROWTH = 1.25;

/** Paints pixels, or with `outlines` the superpixels that it touches. A stroke is one edit. */
export function useBrush(size: Size, outlines?: LabelMap): ToolState {
  const drawing = useRef<{ touched: Uint8Array; mask?: Uint8Array; from: Point; stroke: Stroke; request: unknown }>(
    undefined,
  );
  const [preview, setPreview] = useState<Uint8Array>();
  const drag = (to: Point): void => {
    const now = drawing.current;
    if (!now) return;
    strokeLine(now.touched, size, now.from, to, get().radius);
    now.from = to;
    setPreview((now.mask = outlines ? growToSuperpixels(now.touched, outlines) : now.touched.slice()));
  };
  return {
    preview,
    gestures: {
      press(from, event) {
        const touched = new Uint8Array(size.width * size.height);
        drawing.current = { touched, from, stroke: strokeOf(event, 'touched'), request: get().shown?.request };
        drag(from);
      },
      drag,
      release() {
        const done = drawing.current;
        if (done?.mask && done.request === get().shown?.request) ink(done.mask, done.stroke);
        drawing.current = undefined;
        setPreview(undefined);
      },
    },
    onStep(step) {
      const radius = (step > 0 ? Math.ceil : Math.floor)(get().radius * GROWTH ** step);
      set({ radius: Math.max(RADII.least, Math.min(RADII.most, radius)) });
    },
  };
}
