import type { DenseFeatures, Features, MaskedFeatures, Matrix } from '../data/features';
import type { LabelledFrame } from '../data/frame';
import type { Labelling, RegionScores } from '../data/labelling';
import type { Proposals, RegionSet } from '../data/regions';
import type { View } from '../data/scene';
import type { Boundaries, EdgeWeight, Partition } from '../data/superpixels';
import type { Random } from '../random';

/** Makes the `copy`-th (from 1) altered copy of a training frame. */
export type Augment = (original: LabelledFrame, copy: number, random: Random) => LabelledFrame;

/** What a stage of each kind returns. */
export interface OutputByKind {
  scene: View;
  superpixelizer: Partition;
  edgeWeight: EdgeWeight;
  boundaryDetector: Boundaries;
  proposalGenerator: RegionSet;
  ranker: Proposals;
  descriptor: Features;
  pooler: Matrix;
  /** The same form as its input. */
  reducer: Features;
  regressor: RegionScores;
  resolver: Labelling;
  augmenter: Augment;
  /** Never named in a config: it joins a pipeline when a stage needs what it gives. */
  derivation: unknown;
}

export type StageKind = keyof OutputByKind;

/** Poolers and reducers are handed the descriptor that they serve. */
export interface InputByKind {
  pooler: { input: DenseFeatures | MaskedFeatures };
  reducer: { input: Features };
}

/** The product of each kind of which a pipeline has only one. */
export const PRODUCT_OF_KIND: Partial<Record<StageKind, string>> = {
  scene: 'view',
  superpixelizer: 'partition',
  boundaryDetector: 'boundaries',
  ranker: 'proposals',
  regressor: 'regionScores',
  resolver: 'labelling',
};

export const KIND_NAMES: Record<StageKind, string> = {
  scene: 'scene sampler',
  superpixelizer: 'superpixelizer',
  edgeWeight: 'edge weight',
  boundaryDetector: 'boundary detector',
  proposalGenerator: 'proposal generator',
  ranker: 'ranker',
  descriptor: 'descriptor',
  pooler: 'pooler',
  reducer: 'reducer',
  regressor: 'regressor',
  resolver: 'resolver',
  augmenter: 'augmenter',
  derivation: 'derivation',
};
