import { createRandom, regionHas, regionsFromMembers } from '@depthcut/core/internal';
import { renderRoom } from '@depthcut/testing';
import { expect, it } from 'vitest';
import { scoreProposals, tallyProposalMasks, tallyProposals } from '../src';
import { digits, rowTruth } from './fixtures';

const truth = rowTruth('111111 22 00');
const outlines = digits('000111 22 33');
const tally = tallyProposals(regionsFromMembers([[0], [2, 3], [0, 1]], 4), outlines, truth);

it('follows the best overlap as more proposals are taken', () => {
  expect(scoreProposals([tally]).curve).toMatchObject([
    { top: 1, bestOverlap: 0.25, weightedBestOverlap: 0.375, recall50: 0.5, recall75: 0 },
    { top: 2, bestOverlap: 0.75, weightedBestOverlap: 0.625 },
    { top: 3, bestOverlap: 1, weightedBestOverlap: 1 },
  ]);
  expect(scoreProposals([tally], 2)).toMatchObject({ proposals: 2, bestOverlap: 0.75 });
});

it('also scores with unlabelled pixels counted against a proposal', () => {
  expect(scoreProposals([tally]).countingUnlabelled.bestOverlap).toBe(0.75);
});

it('scores a frame without proposals as zero', () => {
  expect(scoreProposals([tallyProposals(regionsFromMembers([], 4), outlines, truth)]).bestOverlap).toBe(0);
});

it('gives the same for regions of superpixels as for their masks', () => {
  const room = renderRoom({ width: 80, height: 60 }).truth;
  const random = createRandom(1);
  const stripes = room.objects.map((_, pixel) => Math.floor(pixel / 24));
  const regions = regionsFromMembers(
    Array.from({ length: 30 }, () => random.sample(200, random.below(60))),
    200,
  );
  const maskAt = (region: number) => Uint8Array.from(stripes, (stripe) => Number(regionHas(regions, region, stripe)));
  expect(tallyProposals(regions, stripes, room)).toEqual(tallyProposalMasks(30, maskAt, room));
});
