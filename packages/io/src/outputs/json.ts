import {
  regionHas,
  regionMembers,
  type DetectedObject,
  type LabelMap,
  type Labelling,
  type Proposals,
} from '@depthcut/core/internal';
import { encodeText } from '../input-file';
import { columnRuns, masksOfIds, RleBuilder, type Rle } from './rle';

export interface ObjectRecord extends Omit<DetectedObject, 'className'> {
  readonly class: string;
  readonly mask: Rle;
}

export interface ProposalRecord {
  readonly score: number;
  readonly segmentation: Rle;
}

export function objectRecords(labelling: Labelling): ObjectRecord[] {
  const masks = masksOfIds(labelling.instances, labelling);
  return labelling.objects.map(({ id, classId, className, score, area, bounds, box }) => {
    const mask = masks.get(id) ?? new RleBuilder().finish(labelling);
    return { id, class: className, classId, score, area, bounds, box, mask };
  });
}

/** The best `top` regions as masks. `map` holds the superpixels at the frame's size. */
export function proposalRecords({ regions, scores }: Proposals, map: LabelMap, top = Infinity): ProposalRecord[] {
  const { ids, starts } = columnRuns(map.labels, map);
  const firstRuns = new Int32Array(regions.superpixelCount).fill(ids.length);
  const lastRuns = new Int32Array(regions.superpixelCount);
  ids.forEach((superpixel, run) => {
    firstRuns[superpixel] = Math.min(firstRuns[superpixel], run);
    lastRuns[superpixel] = run;
  });

  const buffer = new Int32Array(regions.superpixelCount);
  return Array.from({ length: Math.min(top, regions.count) }, (_, region) => {
    const members = regionMembers(regions, region, buffer);
    const first = members.reduce((run, superpixel) => Math.min(run, firstRuns[superpixel]), ids.length);
    const last = members.reduce((run, superpixel) => Math.max(run, lastRuns[superpixel]), 0);
    const builder = new RleBuilder();
    for (let run = first; run <= last; run++) {
      if (regionHas(regions, region, ids[run])) builder.add(starts[run], starts[run + 1]);
    }
    return { score: scores[region], segmentation: builder.finish(map) };
  });
}

/** A JSON list with a record to a line, and numbers to six decimals. */
export function encodeRecords(records: readonly object[]): Uint8Array {
  const round = (_: string, value: unknown): unknown =>
    typeof value === 'number' ? Math.round(value * 1e6) / 1e6 : value;
  return encodeText(`[${records.map((record) => `\n${JSON.stringify(record, round)}`).join(',')}\n]\n`);
}
