import type { Size } from '@depthcut/core/internal';
import type { Alignment } from './depth/align';
import type { DepthUnit } from './depth/stored-depth';

export interface DepthReport {
  readonly unit: DepthUnit;
  /** In metres. */
  readonly median: number;
  /** The file, as in "16-bit PNG", and its size. */
  readonly stored: Size & { readonly format: string };
  readonly alignment: Alignment;
}

/** How a frame was understood. */
export interface FrameReport {
  /** The file, preset or cloud that the camera came from; absent if there was none. */
  readonly camera?: string;
  /** Absent in a colour-only frame. */
  readonly depth?: DepthReport;
  readonly warnings: readonly string[];
}

/** As in "0.001 m (assumed)". */
export function describeUnit({ metres, source }: DepthUnit, camera?: string): string {
  return `${metres} m (${{ option: 'as given', camera: `from ${camera}`, assumed: 'assumed' }[source]})`;
}

/** The line that each run prints: the unit, its source and the median distance. */
export function describeDepth({ depth, camera }: FrameReport): string {
  if (!depth) return 'Colour only, no depth';
  return `Depth unit ${describeUnit(depth.unit, camera)}, median distance ${depth.median.toFixed(2)} m`;
}
