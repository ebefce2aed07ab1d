// What the main thread and the computing threads pass each other. All of it is plain data.
import type { Calibration, DepthOptions } from '@depthcut/io/internal';
import type { OperationName, OperationRequest, PipelineSpec } from '@depthcut/engine/internal';
import type { ColorLayout, DepthLayout } from './raw-image';

export interface ServedModel {
  readonly spec: PipelineSpec;
  /** Why an operation cannot be done with this model, for those that cannot. */
  readonly refusals: Readonly<Partial<Record<OperationName, string>>>;
  /** The MiB that its stages declare. */
  readonly memory: number;
}

export interface ThreadSetup {
  readonly models: Readonly<Record<string, ServedModel>>;
  /** For requests that give none. */
  readonly camera?: Calibration;
  /** Whether it is started before the first request, and kept. */
  readonly staysWarm: boolean;
  /** It decodes no larger frame. */
  readonly maxPixels?: number;
}

/** A frame as it came in. */
export interface Upload extends DepthOptions {
  readonly color: Uint8Array;
  readonly depth?: Uint8Array;
  /** A camera file's content, or a preset's name. */
  readonly camera?: Uint8Array;
  readonly colorLayout?: ColorLayout;
  readonly depthLayout?: DepthLayout;
  /** The service's own settings. */
  readonly usual: DepthOptions;
}

export interface Order extends OperationRequest {
  readonly model: string;
  readonly upload: Upload;
  /** One JSON document, or the file of the one export. */
  readonly answer: 'json' | 'file';
}

/** A stretch of an answer's body. Its bytes have a buffer of their own, which moves between the threads. */
export interface Piece {
  readonly bytes: Uint8Array;
  /** How it is to be sent. */
  readonly inBase64?: boolean;
}

export type Answer =
  | { readonly pieces: readonly Piece[]; readonly warnings: readonly string[] }
  /** The request is at fault. */
  | { readonly complaint: string }
  /** The frame has more pixels than this thread takes. It says which part, and how many. */
  | { readonly tooLarge: string };
