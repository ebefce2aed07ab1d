import type { Size } from '@depthcut/core/internal';
import { useMemo, useState } from 'react';
import type { Clickables } from '../../engine/layers';
import { createLadders, maskOfSuperpixels, type Choice, type Point } from '../../labelling/internal';
import { get, useStudio } from '../state/store';

export interface Chosen {
  readonly choice: Choice;
  readonly mask: Uint8Array;
  /** Its position among the regions under the cursor, smallest first. */
  readonly position: number;
  readonly count: number;
  /** Moves to a larger or smaller region, and gives its mask; undefined at the ladder's end. */
  step(step: number): Uint8Array | undefined;
}

/** A choice made with the wheel holds until the cursor has moved by this share of the visible width. */
const HOLDING_DISTANCE = 0.02;

export function pixelAt({ x, y }: Point, { width, height }: Size): number | undefined {
  return x >= 0 && y >= 0 && x < width && y < height ? Math.floor(y) * width + Math.floor(x) : undefined;
}

export function isNear(first: Point, second: Point, { width }: Size): boolean {
  return Math.hypot(first.x - second.x, first.y - second.y) < (HOLDING_DISTANCE * width) / get().viewport.zoom;
}

/** The region that a click at the cursor would take. */
export function useChoice(clickables: Clickables | undefined): Chosen | undefined {
  const cursor = useStudio((state) => (clickables ? state.cursor : undefined));
  const [held, setHeld] = useState<{ clickables: Clickables; at: Point; position: number }>();
  const holds = held && held.clickables === clickables && cursor && isNear(held.at, cursor, clickables.outlines);
  if (held && !holds) setHeld(undefined);
  const at = holds ? held.at : cursor;
  const pixel = at && clickables && pixelAt(at, clickables.outlines);
  const superpixel = pixel === undefined ? undefined : clickables?.outlines.labels[pixel];

  const ladders = useMemo(() => clickables && createLadders(clickables.outlines, clickables.proposals), [clickables]);
  const ladder = useMemo(() => (superpixel === undefined ? undefined : ladders?.(superpixel)), [ladders, superpixel]);
  const position = holds ? held.position : (ladder?.best ?? 0);
  const choice = ladder?.choices[position];
  const mask = useMemo(
    () => choice && clickables && maskOfSuperpixels(clickables.outlines, choice.superpixels),
    [choice],
  );
  if (!clickables || !at || !ladder || !choice || !mask) return undefined;

  const step = (by: number): Uint8Array | undefined => {
    const next = ladder.choices[position + by] as Choice | undefined;
    if (next) setHeld({ clickables, at, position: position + by });
    return next && maskOfSuperpixels(clickables.outlines, next.superpixels);
  };
  return { choice, mask, position, count: ladder.choices.length, step };
}

export function describeChoice({ choice: { proposal, area }, position, count }: Chosen): string {
  const what = proposal ? `Proposal ${proposal.rank}, score ${proposal.score.toFixed(2)}` : 'One superpixel';
  return `${what} · ${area.toLocaleString('en')} px · size ${position + 1} of ${count}`;
}
