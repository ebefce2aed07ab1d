import { frameKey, type FrameRequest } from '../../engine/requests';
import { Recent } from '../../recent';
import type { ReadFrame } from '../../storage/worker';
import { library, reader } from './threads';

const frames = new Recent<ReadFrame>(3);
/** Any other frame that still waits for its turn is passed over, as when an arrow key is held. */
let wanted: (string | undefined)[] = [];

function read(request: FrameRequest): Promise<ReadFrame> {
  const signal = {
    get aborted(): boolean {
      return !wanted.includes(request.entry.name);
    },
  };
  return frames.get(frameKey(request), () =>
    reader.call((files) => files.readFrame(request.place, request.entry), signal),
  );
}

/** Reads a frame, and then the one that is likely to be next. That one's fault is told only if it is asked for. */
export function readFrame(request: FrameRequest, next?: FrameRequest): Promise<ReadFrame> {
  wanted = [request.entry.name, next?.entry.name];
  const frame = read(request);
  if (next) read(next).catch(() => undefined);
  return frame;
}

/** From the colour image alone, unless the whole frame has just been read. */
export async function readThumbnail(request: FrameRequest, signal: AbortSignal): Promise<ImageData> {
  const whole = await frames.peek(frameKey(request))?.catch(() => undefined);
  return whole?.thumbnail ?? library.call((files) => files.thumbnail(request.place, request.entry), signal);
}
