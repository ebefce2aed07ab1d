// What the page asks of an engine. Each request is complete in itself, so an engine can be stopped and replaced.
import type { Config } from '@depthcut/core/internal';
import type { Place } from '../storage/folder';
import type { FrameEntry } from '../storage/layout';

/** A shipped model, or with an `address`, a file. */
export interface ModelSource {
  readonly name: string;
  readonly address?: string;
}

export interface Parts {
  /** The addresses of their bundles. */
  readonly plugins: readonly string[];
  readonly model: ModelSource | null;
}

export interface Recipe extends Parts {
  readonly config: Config;
}

export interface FrameRequest {
  readonly place: Place;
  readonly entry: FrameEntry;
  /** Raised when the frame has to be read again, as after a change of camera. */
  readonly revision: number;
}

export function frameKey({ place, entry, revision }: FrameRequest): unknown {
  return [place.id, entry.name, revision];
}

export const LAYER_TITLES = {
  photo: 'Photo',
  depth: 'Depth',
  normals: 'Normals',
  height: 'Height',
  superpixels: 'Superpixels',
  boundaries: 'Boundaries',
  proposals: 'Proposals',
  labels: 'Labels',
  confidence: 'Confidence',
  cloud: '3D',
} as const;

export type LayerName = keyof typeof LAYER_TITLES;
