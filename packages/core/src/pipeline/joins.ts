// The stages that a pipeline makes itself, to join the results of a config's lists.
import * as z from 'zod';
import { createMatrix, joinColumns, type DenseFeatures, type Matrix } from '../data/features';
import type { Evidence, RegionScores } from '../data/labelling';
import { createRegionSet, distinctRegions, joinRegions, type RegionSet } from '../data/regions';
import type { Superpixels } from '../data/superpixels';
import type { Stage, StageInputs } from '../stage/stage';
import { needsDepth, type Link, type StageNode } from './node';

function defineJoin(gives: string, needs: string[], join: (inputs: StageInputs, items: never[]) => unknown): Stage {
  return {
    kind: 'derivation',
    id: gives,
    version: 1,
    description: `Joins the ${gives}.`,
    needs,
    gives,
    options: z.object({}),
    create: () => (inputs) => {
      const items = Object.keys(inputs).filter((name) => !needs.includes(name));
      return join(inputs, items.map((name) => inputs[name]) as never[]);
    },
  };
}

export const POOL = defineJoin('pool', ['superpixels'], ({ superpixels }, sets: RegionSet[]) =>
  distinctRegions(joinRegions([createRegionSet(0, (superpixels as Superpixels).count), ...sets])),
);

export const FEATURES = defineJoin('features', ['regions'], ({ regions }, blocks: Matrix[]) =>
  joinColumns([createMatrix((regions as RegionSet).count, 0), ...blocks]),
);

export function evidenceJoin(hasRegressor: boolean): Stage {
  const join = defineJoin(
    'evidence',
    hasRegressor ? ['regionScores'] : [],
    ({ regionScores }, dense: DenseFeatures[]): Evidence => ({
      regions: regionScores as RegionScores | undefined,
      dense: dense.flatMap((features) => features.evidence ?? []),
    }),
  );
  return { ...join, cached: true };
}

/** Where a net gives class scores from colour alone, a frame with no depth does without the rest of the evidence. */
export function makeDepthOptional({ inputs }: StageNode): void {
  const classifiesColor = ({ from }: Link): boolean =>
    typeof from !== 'string' &&
    from.stage.kind === 'descriptor' &&
    from.stage.learning?.usesClasses === true &&
    !needsDepth(from);
  if (![...inputs.values()].some(classifiesColor)) return;
  for (const [name, link] of inputs) inputs.set(name, { ...link, optional: true });
}
