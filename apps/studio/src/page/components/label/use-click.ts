import type { Size } from '@depthcut/core/internal';
import { useRef, type PointerEvent } from 'react';
import type { Clickables } from '../../../engine/layers';
import type { Annotation, Point } from '../../../labelling/internal';
import { describeChoice, isNear, useChoice } from '../../hooks/use-choice';
import { ink, undo, type Joining, type Stroke } from '../../state/editing';
import { get } from '../../state/store';
import type { Gestures } from '../common/frame-canvas';

/** How a tool answers the pointer, and what it would paint. */
export interface ToolState {
  readonly gestures: Gestures;
  readonly onStep: (step: number) => void;
  readonly preview?: Uint8Array;
  readonly readout?: string;
}

const RIGHT_BUTTON = 2;

export function strokeOf({ shiftKey, button }: PointerEvent, joining: Joining): Stroke {
  return { joining: shiftKey ? 'last' : joining, erase: get().erasing || button === RIGHT_BUTTON };
}

/** The wheel chooses among the proposals before a click, and right after one it swaps what the click took. */
export function useClick(clickables: Clickables | undefined, size: Size): ToolState {
  const chosen = useChoice(clickables);
  const last = useRef<{ at: Point; stroke: Stroke; classId: number; result?: Annotation }>(undefined);
  const place = (mask: Uint8Array, at: Point, stroke: Stroke): void => {
    last.current = ink(mask, stroke)
      ? { at, stroke, classId: get().classId, result: get().shown?.annotation }
      : undefined;
  };
  return {
    preview: chosen?.mask,
    readout: chosen && describeChoice(chosen),
    gestures: { press: (point, event) => chosen && place(chosen.mask, point, strokeOf(event, 'new')) },
    onStep(step) {
      const mask = chosen?.step(step);
      const { cursor, shown, classId } = get();
      const click = last.current;
      if (!mask || !cursor || !click || click.result !== shown?.annotation || click.classId !== classId) return;
      if (!isNear(click.at, cursor, size)) return;
      undo();
      place(mask, click.at, click.stroke);
    },
  };
}
