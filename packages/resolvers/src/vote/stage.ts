import { ConfigError, defineStage, type Matrix } from '@depthcut/core';
import { balancingWeights, VOTE_POWERS } from '@depthcut/learn/internal';
import * as z from 'zod';
import { toLabelling, type Decision } from '../labelling';
import { applyChange, rescoreRegions } from './extension';
import { findObjects } from './objects';
import { joinScores, scoresFromGrid, scoresFromRegions } from './scores';

const power = z.number().min(0).max(8);

export const voteStage = defineStage({
  kind: 'resolver',
  id: 'vote',
  version: 1,
  description: 'Each superpixel averages the class scores of the regions that hold it, joined with any dense scores.',
  needs: ['evidence', 'frame', 'view', 'superpixels', 'outlines'],
  optional: ['room'],
  options: z.object({
    qualityPower: power
      .default(VOTE_POWERS.quality)
      .describe('A region counts by its predicted overlap to this power.'),
    sizePower: power.default(VOTE_POWERS.size).describe('A region counts by its size to this negative power.'),
    balance: power
      .default(0.2)
      .describe("Scores are divided by the class's share of the training pixels to this power."),
    denseWeight: z
      .number()
      .positive()
      .max(100)
      .default(0.6)
      .describe("How much dense scores count, against 1 for the regions'."),
    sharpness: z
      .number()
      .min(0.1)
      .max(4)
      .default(1)
      .describe('Scores are raised to this power, so that a confidence is the chance of being right.'),
    minObject: z.number().min(0).max(1).default(0.001).describe('The share of the frame that an object must cover.'),
  }),
  create:
    (options, { classes }) =>
    ({ evidence: { regions, dense }, superpixels, ...canvas }) => {
      const sources = dense.map(({ before, ...grid }) => ({
        scores: scoresFromGrid({ ...grid, scores: before ?? grid.scores }, superpixels),
        weight: options.denseWeight,
      }));
      const powers = { quality: options.qualityPower, size: options.sizePower };
      if (regions) sources.push({ scores: scoresFromRegions(regions, superpixels, powers), weight: 1 });
      if (sources.length === 0)
        throw new ConfigError('The resolver "vote" needs a regressor, or a descriptor that gives dense scores.');

      let scores = joinScores(sources, options.sharpness);
      for (const [index, grid] of dense.entries()) {
        if (grid.before) scores = applyChange(scores, sources[index].scores, scoresFromGrid(grid, superpixels));
      }
      const priors = regions?.priors ?? new Float32Array(classes.length).fill(1);
      const chosen = chooseClasses(scores, balancingWeights(priors, options.balance * options.sharpness));
      const isExtended = dense.some(({ before }) => before);
      const scored = regions && isExtended ? rescoreRegions(regions, chosen.probabilities, superpixels) : regions;
      const objects = findObjects({ ...chosen, superpixels, classes, regions: scored }, options.minObject);
      return toLabelling({ ...chosen, objects }, canvas, classes);
    },
});

/** The class with the highest score times its gain. The confidence is that class's share of the plain scores. */
function chooseClasses(scores: Matrix, gains: Float32Array): Required<Omit<Decision, 'objects'>> {
  const columns = new Int32Array(scores.rows).fill(-1);
  const confidence = new Float32Array(scores.rows);
  const shares = new Float32Array(scores.values.length);
  for (let row = 0; row < scores.rows; row++) {
    let [best, total] = [0, 0];
    for (let column = 0; column < scores.columns; column++) {
      const score = scores.values[row * scores.columns + column];
      total += score;
      if (score * gains[column] > best) [best, columns[row]] = [score * gains[column], column];
    }
    if (best === 0) continue;
    for (let at = row * scores.columns; at < (row + 1) * scores.columns; at++) shares[at] = scores.values[at] / total;
    confidence[row] = shares[row * scores.columns + columns[row]];
  }
  return { columns, confidence, probabilities: { ...scores, values: shares } };
}
