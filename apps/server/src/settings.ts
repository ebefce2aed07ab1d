import type { Observer } from '@depthcut/engine/internal';
import type { FrameOptions } from '@depthcut/io/internal/node';
import type { PipelineOptions } from '@depthcut/presets/internal';
import type { Limits } from './limits';

/** The camera and the depth's unit and encoding hold for requests that give none. */
export interface ServiceSettings extends FrameOptions, Partial<Limits>, Pick<Observer, 'download'> {
  /** By the name that a request gives as `model`. The first is the default. */
  readonly pipelines: Readonly<Record<string, Omit<PipelineOptions, 'host'>>>;
  /** By default 127.0.0.1. Any address but loopback needs a token. */
  readonly host?: string;
  /** By default, any free one. */
  readonly port?: number;
  /** What requests must send as `Authorization: Bearer`. */
  readonly token?: string;
  /** Hears of the faults that are not a request's own. */
  readonly onError?: (error: Error) => void;
}
