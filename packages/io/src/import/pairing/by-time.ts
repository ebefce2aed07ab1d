import { once } from '@depthcut/core/internal';
import { addPartners, type Partners } from './by-name';
import { readStamps, type Stamp } from './clocks';
import { areAlike, areDistinct, mapSides, tokensOf, withoutRoles, type Sides } from './names';

/** All in seconds. The largest gap is half a frame at 15 Hz. */
const MAX_GAP = 0.035;
const USUAL_PERIOD = 1 / 30;
/** Numbers that step more finely than any depth camera are counters. */
const MIN_PERIOD = 0.003;
const GUESSED = { maxGap: 0.001, minPeriod: 0.01 };
/** Among fewer steps, there may be none between neighbouring frames. */
const ENOUGH_STEPS = 10;

interface Moment {
  readonly side: number;
  readonly index: number;
  readonly seconds: number;
}

/** Pairs files that lie within half a frame of each other, so that a dropped frame's neighbour never stands in for it. */
export function pairByTime(stems: Sides, captures: Sides, given: readonly string[]): Partners {
  const { stamps, guessed } = readStamps(stems) ?? {};
  if (!stamps) return new Map();
  const lines = timelines(stamps, captures, given);
  const steps = lines.flatMap((line) =>
    [0, 1].flatMap((side) => {
      const own = line.filter((moment) => moment.side === side);
      return own.slice(1).map(({ seconds }, place) => seconds - own[place].seconds);
    }),
  );
  const period = periodOf(steps) ?? (guessed ? 0 : USUAL_PERIOD);
  if (period < (guessed ? GUESSED.minPeriod : MIN_PERIOD)) return new Map();

  const pairAt = (assumed: number): Partners =>
    addPartners(
      new Map(),
      lines.flatMap((line) => neighbours(line, assumed, guessed ? GUESSED.maxGap : MAX_GAP)),
    );
  const partners = pairAt(period);
  const isComplete = stems.every(({ length }) => length === partners.size);
  return steps.length >= ENOUGH_STEPS || isComplete ? partners : pairAt(Math.min(period, USUAL_PERIOD));
}

/** The files of each camera of each capture, in the order of time. */
function timelines(stamps: Sides<Stamp | undefined>, captures: Sides, given: readonly string[]): Moment[][] {
  const timed = mapSides(stamps, (stamp, side, index) => stamp && { ...stamp, side, index });
  const files: Sides<Stamp & Moment> = [timed[0].flatMap((file) => file ?? []), timed[1].flatMap((file) => file ?? [])];
  const textsOf = (part: 'before' | 'after'): Sides => mapSides(files, (file) => file[part]);
  const [befores, afters] = [withoutRoles(textsOf('before'), given), withoutRoles(textsOf('after'), given)];
  // Each stream counts its own frames, so the counters of a pair may differ.
  const isCounted = mapSides(files, ({ index }, side, at) => captures[side][index] + befores[side][at]).every(
    areDistinct,
  );
  const cameras = mapSides(befores, (text) => (isCounted ? text.replace(/(?<![\p{L}\d])\d+$/u, '') : text));
  const [oneCamera, oneEnding] = [cameras, afters].map((texts) => texts.every(areAlike));

  const lines = new Map<string, Moment[]>();
  mapSides(files, (file, side, at) => {
    const [camera, ending] = [oneCamera ? '' : cameras[side][at], afters[side][at]];
    const words = tokensOf(`${camera} ${oneEnding ? ending.replace(/\D/g, ' ') : ending}`);
    const key = `${captures[side][file.index]}/${words.join(' ')}`;
    once(lines, key, () => []).push(file);
  });
  return [...lines.values()].map((line) => line.sort((first, second) => first.seconds - second.seconds));
}

/** The middle one of the short steps; the longer ones span dropped frames. */
function periodOf(steps: readonly number[]): number | undefined {
  const sorted = steps.toSorted((first, second) => first - second);
  const short = sorted.filter((step) => step <= 1.5 * sorted[Math.floor(sorted.length / 10)]);
  return short[Math.floor(short.length / 2)];
}

/** Candidate pairs, the closest first. */
function neighbours(line: readonly Moment[], period: number, maxGap: number): [number, number][] {
  const gapAfter = (place: number): number => line[place + 1]?.seconds - line[place]?.seconds;
  const fits = (place: number): boolean => {
    // Streams that run half a frame apart jitter past that, which is harmless where no frame is missing.
    const isUnbroken = Math.max(gapAfter(place - 1), gapAfter(place + 1)) < 0.75 * period;
    return gapAfter(place) <= Math.min(maxGap, (isUnbroken ? 0.6 : 0.5) * period);
  };
  return [...line.keys()]
    .filter((place) => fits(place) && line[place].side !== line[place + 1].side)
    .sort((first, second) => gapAfter(first) - gapAfter(second))
    .map((place) => {
      const [earlier, later] = [line[place], line[place + 1]];
      return earlier.side === 0 ? [earlier.index, later.index] : [later.index, earlier.index];
    });
}
