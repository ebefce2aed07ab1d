import type { Frame, LabelledFrame, StageKind } from '@depthcut/core/internal';
import { renderRoom } from '../room/render-room';

/** A frame, and a change to the stages before the one under test. */
export interface Situation {
  readonly name: string;
  readonly labelled: () => LabelledFrame;
  readonly config?: object;
  /** Whether the true objects join the regions. */
  readonly training?: boolean;
  readonly notFor?: readonly StageKind[];
}

const SIZE = { width: 64, height: 48 };
const BEFORE_SUPERPIXELS: StageKind[] = ['scene', 'edgeWeight', 'superpixelizer', 'augmenter'];

export function smallRoom(seed: number): LabelledFrame {
  return renderRoom({ seed, ...SIZE });
}

function changedRoom(change: (frame: Frame) => Partial<Frame>): () => LabelledFrame {
  return () => {
    const { frame, truth } = smallRoom(3);
    return { frame: { ...frame, ...change(frame) }, truth };
  };
}

export const ROOM: Situation = { name: 'a room', labelled: () => smallRoom(3) };
export const ANOTHER_ROOM: Situation = { name: 'another room', labelled: () => smallRoom(4) };

export const SITUATIONS: readonly Situation[] = [
  ROOM,
  { ...ANOTHER_ROOM, name: 'a training frame', training: true },
  { name: 'a frame of one pixel', labelled: () => renderRoom({ width: 1, height: 1 }) },
  { name: 'a tall frame of odd sides', labelled: () => renderRoom({ width: 7, height: 45 }) },
  { name: 'a camera on its side', labelled: changedRoom(({ camera }) => ({ camera: { ...camera, up: [1, 0, 0] } })) },
  { name: 'depth that is all holes', labelled: changedRoom(({ depth }) => ({ depth: depth?.map(() => 0) })) },
  { name: 'colour alone, unless it needs depth', labelled: changedRoom(() => ({ depth: undefined })) },
  {
    name: 'a flat black wall',
    labelled: changedRoom(({ color, depth }) => ({ color: color.map(() => 0), depth: depth?.map(() => 2) })),
  },
  { ...ROOM, name: 'one superpixel', config: { superpixels: { use: 'grid', size: 4096 } }, notFor: BEFORE_SUPERPIXELS },
  {
    ...ROOM,
    name: 'no regions',
    config: { proposals: [] },
    notFor: [...BEFORE_SUPERPIXELS, 'boundaryDetector', 'proposalGenerator'],
  },
];
