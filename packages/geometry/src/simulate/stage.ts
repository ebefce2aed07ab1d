import { defineStage, type Augment } from '@depthcut/core/internal';
import * as z from 'zod';
import { triple } from '../triple';
import { closeUp } from './close-up';
import { addHoles } from './holes';
import { reframe } from './reframe';
import { scaleSize } from './resize';
import { addDepthNoise, changeExposure, coarsenDepth, scaleDepth } from './sensor';

const chance = (value: number, what: string): z.ZodDefault<z.ZodNumber> =>
  z.number().min(0).max(1).default(value).describe(`The share of copies with ${what}.`);

export const simulateOptions = z.strictObject({
  mirror: z
    .boolean()
    .default(true)
    .describe('Mirror the first copy and every second one after it. Turn it off where left and right matter.'),
  exposure: z
    .number()
    .min(0)
    .max(2)
    .default(1)
    .describe('How much brightness, contrast, white balance and saturation vary.'),
  crop: z
    .number()
    .min(0)
    .max(0.5)
    .default(0.15)
    .describe('The largest share of the width and height that is cut away.'),
  scale: z.number().min(0).max(0.5).default(0.08).describe('The largest share by which the scene grows or shrinks.'),
  angle: z.number().min(0).max(30).default(15).describe('The largest roll and tilt, in degrees.'),
  turned: chance(0.5, 'roll and tilt'),
  closeUps: chance(0, 'a close view of one object and what is around it'),
  holes: chance(0.5, 'holes in the depth'),
  noise: chance(0.3, 'noise in the depth'),
  coarseDepth: chance(0.2, 'depth of a lower resolution'),
});

export type SimulateOptions = z.output<typeof simulateOptions>;

/** Natural logarithms of the largest factors at `exposure` 1. */
const EXPOSURE_RANGE = { gain: 0.25, balance: 0.08, gamma: 0.2, saturation: 0.25 };
const NEARNESS = [0.3, 0.6] as const;
const HOLE_SHARE = [0.03, 0.25] as const;
const NOISE_STRENGTH = [0.3, 1.5] as const;
const DEPTH_RESOLUTION = [0.25, 0.5] as const;

export function createAugment(options: SimulateOptions = simulateOptions.parse({})): Augment {
  return (original, copy, random) => {
    const between = (low: number, high: number): number => low + (high - low) * random.next();
    const factor = (range: number): number => Math.exp(between(-range, range) * options.exposure);
    const happens = (share: number): boolean => random.next() < share;

    const angle = happens(options.turned) ? options.angle : 0;
    let reframed = reframe(original, {
      mirror: options.mirror && copy % 2 === 1,
      roll: between(-angle, angle),
      tilt: between(-angle, angle),
      // A turn has cut enough away already.
      crop: angle > 0 ? 1 : 1 - between(0, options.crop),
      position: [random.next(), random.next()],
    });
    if (options.closeUps > 0 && happens(options.closeUps)) reframed = closeUp(reframed, between(...NEARNESS), random);

    let frame = scaleDepth(reframed.frame, 1 + between(-options.scale, options.scale));
    if (happens(options.coarseDepth)) frame = coarsenDepth(frame, scaleSize(frame, between(...DEPTH_RESOLUTION)));
    if (happens(options.holes)) frame = addHoles(frame, random, between(...HOLE_SHARE));
    if (happens(options.noise)) frame = addDepthNoise(frame, random, between(...NOISE_STRENGTH));
    const gain = factor(EXPOSURE_RANGE.gain);
    frame = changeExposure(frame, {
      gains: triple(() => gain * factor(EXPOSURE_RANGE.balance)),
      gamma: factor(EXPOSURE_RANGE.gamma),
      saturation: factor(EXPOSURE_RANGE.saturation),
    });
    return { frame, truth: reframed.truth };
  };
}

export const simulateStage = defineStage({
  kind: 'augmenter',
  id: 'simulate',
  version: 1,
  description: 'Mirrors training frames, and varies them as other cameras, light and mountings would.',
  needs: [],
  options: simulateOptions,
  create(options) {
    const augment = createAugment(options);
    return () => augment;
  },
});
