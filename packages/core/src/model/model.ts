import type { Config } from '../config/config';
import type { ClassList } from '../data/frame';
import { digest } from '../digest';
import type { PinnedAsset } from '../stage/assets';
import type { StageKind } from '../stage/kinds';
import type { Tensors } from '../stage/learning';

export interface FittedStage {
  readonly weights: Tensors;
  /** Of the weights. */
  readonly digest: string;
}

export interface StageRecord {
  readonly kind: StageKind;
  readonly id: string;
  readonly version: number;
  readonly plugin: string;
}

export interface ObjectOutcomes {
  readonly found: number;
  readonly missed: number;
  /** Detections that match no true object. */
  readonly falseAlarms: number;
  /** Detections that lie on unlabelled pixels alone, and so cannot be judged. */
  readonly onUnlabelled: number;
}

/** How a trial model, trained on the other frames, labelled those held out. */
export interface HeldOutScore {
  readonly frames: number;
  readonly meanIoU: number;
  readonly pixelAccuracy: number;
  /** Those that occur in these frames. A model file may lack this, and `objects`. */
  readonly classes?: readonly { name: string; recall: number; precision: number; iou: number }[];
  readonly objects?: ObjectOutcomes;
}

/** How a model came to be. */
export interface TrainingRecord {
  readonly frames: number;
  /** The stages whose weights were taken over from `from`, by path. */
  readonly reused: readonly string[];
  readonly from?: string;
  /** The classes that had no examples, and keep what `from` knew of them. */
  readonly kept?: readonly string[];
  /** The classes that it knows nothing of. */
  readonly unlearned?: readonly string[];
  readonly command?: string;
  /** The least and the greatest of the frames' median distances, in metres. */
  readonly distances?: readonly [near: number, far: number];
  readonly heldOut?: HeldOutScore;
  readonly [detail: string]: unknown;
}

/** All that training gives. It is data: opening a model never loads code. */
export interface Model {
  /** What messages call it: the file or shipped name that it was opened from. It is not stored. */
  readonly name?: string;
  readonly config: Config;
  readonly classes: ClassList;
  /** By the stage's path in the config. */
  readonly fitted: Readonly<Record<string, FittedStage>>;
  /** The files that its weights were fitted with, by their stage's path and their name. */
  readonly assets?: Readonly<Record<string, Readonly<Record<string, PinnedAsset>>>>;
  /** Every stage that took part. */
  readonly stages: readonly StageRecord[];
  readonly training: TrainingRecord;
}

export async function toFittedStage(weights: Tensors): Promise<FittedStage> {
  const names = Object.keys(weights).sort();
  const parts = names.map(async (name) => [name, weights[name].constructor.name, await digest(weights[name])]);
  return { weights, digest: await digest(JSON.stringify(await Promise.all(parts))) };
}
