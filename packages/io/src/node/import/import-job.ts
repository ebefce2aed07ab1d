import type { OutputFolder } from '../output-folder';
import type { FrameOptions } from '../../dataset/dataset';

export interface ImportOptions extends OutputFolder, FrameOptions {
  /** A capture folder; NYU's `.mat` files; COCO or labelme files, or folders of them. */
  readonly sources?: readonly string[];
  /** Glob patterns, relative to the capture folder if one is among the sources. */
  readonly color?: string;
  readonly depth?: string;
  /** Take NYU's depth as the sensor gave it, with its holes. */
  readonly rawDepth?: boolean;
  /** The class list for annotations. By default the dataset's own, or a new one. */
  readonly classes?: string;
  /** What becomes of the pixels that no annotation covers. By default, the class `background`. */
  readonly unlabelled?: 'background' | 'ignore';
  readonly onProgress?: (done: number, total: number) => void;
}

/** Each importer adds to it. */
export interface ImportSummary {
  frames: number;
  labelled: number;
  /** The line that tells how the first frame's depth was read. */
  depth?: string;
  /** Colour images and depth maps that were left out for want of a partner. */
  unpaired?: readonly string[];
  readonly warnings: string[];
  /** What could not be imported, and why. */
  readonly problems: string[];
}
