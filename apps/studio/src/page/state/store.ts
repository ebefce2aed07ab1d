import type { Camera, ClassList, Config } from '@depthcut/core/internal';
import { reword, type ClassTable, type Wording } from '@depthcut/io/internal';
import { create } from 'zustand';
import type { Catalogue } from '../../engine/catalogue';
import type { StageTime } from '../../engine/open-frames';
import type { FrameRequest, LayerName, ModelSource, Recipe } from '../../engine/requests';
import type { Survey } from '../../engine/worker';
import { NO_CLASSES, type Annotation, type Patch, type Point } from '../../labelling/internal';
import type { Session } from '../../session';
import type { Added } from '../../storage/add-files';
import type { Place } from '../../storage/folder';
import type { FrameEntry } from '../../storage/layout';
import { Stopped } from './threads';

export type Tool = 'click' | 'superpixels' | 'pixels';

export interface Edit {
  readonly forward: Patch;
  readonly backward: Patch;
}

export interface History {
  readonly done: readonly Edit[];
  readonly undone: readonly Edit[];
}

export interface Viewport {
  /** 1 fits the frame into its pane. */
  readonly zoom: number;
  /** What lies in the middle of the pane, in shares of the frame's width and height. */
  readonly centre: Point;
}

export interface Shown {
  readonly photo: ImageData;
  readonly depth?: Float32Array;
  readonly camera: Camera;
  readonly description: string;
  readonly request: FrameRequest;
  readonly annotation?: Annotation;
}

/** All that belongs to one dataset, and starts afresh with the next. */
interface DatasetState {
  readonly frames: readonly FrameEntry[];
  readonly table: ClassTable;
  /** The chosen frame's name. Until it has been read, `shown` is the frame before it. */
  readonly current?: string;
  readonly shown?: Shown;
  readonly frameProblem?: string;
  /** Why the frame's labels cannot be read. They cannot be changed then. */
  readonly labelProblem?: string;
  /** By frame, as are the next two. */
  readonly histories: ReadonlyMap<string, History>;
  readonly versions: ReadonlyMap<string, number>;
  readonly surveys: ReadonlyMap<string, Survey>;
  readonly classId: number;
  /** The object that a click with Shift adds to. */
  readonly lastObject?: { readonly classId: number; readonly instance: number };
  readonly trained?: ModelSource;
  readonly lastTraining?: { readonly frames: number; readonly updated: boolean; readonly seconds: number };
}

export interface State extends DatasetState {
  readonly session: Session;
  readonly catalogue?: Catalogue;
  readonly places: readonly Place[];
  readonly place?: Place;
  readonly revision: number;

  /** One, or two that are compared. They share their model. */
  readonly recipes: readonly Recipe[];
  readonly side: number;
  /** Of what each side shows. */
  readonly times: readonly (readonly StageTime[])[];
  /** The config before the user's changes. */
  readonly defaults?: Config;
  readonly modelClasses: ClassList;
  /** What training starts from: the last model chosen, other than the trained one. */
  readonly baseModel: ModelSource | null;

  readonly mode: 'inspect' | 'label';
  readonly layer: LayerName;
  readonly opacity: number;
  readonly viewport: Viewport;
  readonly cursor?: Point;
  readonly tool: Tool;
  readonly erasing: boolean;
  /** In frame pixels. */
  readonly radius: number;
  readonly protect: boolean;
  readonly showPrediction: boolean;

  readonly training?: { readonly step: string; readonly done: number; readonly total: number };
  readonly surveying: boolean;
  readonly unsaved: number;
  readonly saveProblem?: string;
  readonly notice?: string;
  /** What the page is waiting for, if that takes a while. */
  readonly busy?: string;
  readonly dialog?: 'help' | 'camera' | Pick<Added, 'problems' | 'refused'>;
}

export const WHOLE_FRAME: Viewport = { zoom: 1, centre: { x: 0.5, y: 0.5 } };

export const NO_DATASET: DatasetState = {
  frames: [],
  table: NO_CLASSES,
  current: undefined,
  shown: undefined,
  frameProblem: undefined,
  labelProblem: undefined,
  histories: new Map(),
  versions: new Map(),
  surveys: new Map(),
  classId: 0,
  lastObject: undefined,
  trained: undefined,
  lastTraining: undefined,
};

export const useStudio = create<State>(() => ({
  ...NO_DATASET,
  session: {},
  places: [],
  revision: 0,
  recipes: [],
  side: 0,
  times: [[], []],
  modelClasses: [],
  baseModel: null,
  mode: 'inspect',
  layer: 'labels',
  opacity: 1,
  viewport: WHOLE_FRAME,
  tool: 'click',
  erasing: false,
  radius: 6,
  protect: false,
  showPrediction: false,
  surveying: false,
  unsaved: 0,
}));

export const { getState: get, setState: set } = useStudio;

const WORDING: Wording = {
  'depth-unit': (unit) => (unit ? `a depth unit of ${unit}` : 'the depth unit in the camera form'),
  'depth-encoding': (name) => `the depth encoding "${name}"`,
  camera: (preset) => preset ?? 'the camera form',
};

/** An error or a warning, in the page's own words. */
export function messageOf(error: unknown): string {
  return reword(error instanceof Error ? error.message : String(error), WORDING);
}

/** Runs what the user asked for, and shows why if it fails. */
export function attempt(action: () => unknown): void {
  new Promise((resolve) => resolve(action())).catch((error: unknown) => {
    if (!(error instanceof Stopped)) set({ notice: messageOf(error) });
  });
}

export async function whileBusy<Result>(busy: string, work: () => Promise<Result>): Promise<Result> {
  set({ busy });
  try {
    return await work();
  } finally {
    set({ busy: undefined });
  }
}
