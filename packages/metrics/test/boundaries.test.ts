import { createRandom } from '@depthcut/core';
import { requirePython } from '@depthcut/testing/node';
import { describe, expect, it } from 'vitest';
import { matchBoundaries, scoreBoundaries, tallyBoundaries } from '../src/internal';
import { PixelMatcher } from '../src/pixel-matcher';
import { thin } from '../src/thin';

// The tolerance at this size is 2.2 pixels.
const [width, height] = [160, 120];
const byColumn = (type, valueAt) => new type(width * height).map((_, pixel) => valueAt(pixel % width));
const mapOf = (columns) => byColumn(Float32Array, (x) => columns[x] ?? 0);
const truthOf = (objectAt) => ({
  width,
  height,
  labels: byColumn(Uint16Array, objectAt),
  objects: byColumn(Int32Array, objectAt),
  objectCount: 3,
});
const thirds = truthOf((x) => (x <= 50 ? 1 : x <= 100 ? 2 : 3));
const score = (columns, truth = thirds) => scoreBoundaries([tallyBoundaries(mapOf(columns), truth)]);
const setPixels = (mask) => Int32Array.from(mask.keys()).filter((pixel) => mask[pixel]);

describe('the boundary benchmark', () => {
  it('gives 1 within the tolerance, and 0 beyond it', () => {
    expect(score({ 48: 1, 102: 1 })).toMatchObject({ ods: 1, ois: 1, averagePrecision: 1 });
    expect(score({ 47: 1, 103: 1 })).toMatchObject({ ods: 0, ois: 0, averagePrecision: 0 });
  });

  it('matches a true pixel once, so a doubled line halves the precision', () => {
    expect(score({ 49: 1, 51: 1 }).curve[0]).toMatchObject({ precision: 0.5, recall: 0.5 });
  });

  it('shows which pixels were missed, and which were found in vain', () => {
    const { missed, spurious } = matchBoundaries(mapOf({ 20: 0.6, 51: 0.6, 100: 0.4 }), thirds, 0.5);
    const column = (x) => new Int32Array(height).map((_, y) => y * width + x);
    expect({ missed, spurious }).toEqual({ missed: column(100), spurious: column(20) });
  });

  it('thins a thick line', () => {
    expect(score({ 49: 1, 50: 1, 51: 1, 100: 1 }).ods).toBeGreaterThan(0.99);
  });

  it('finds the threshold that parts true lines from false ones', () => {
    const { ods, threshold } = score({ 20: 0.3, 50: 0.6, 100: 0.9 });
    expect(ods).toBe(1);
    expect(threshold).toBeCloseTo(0.31);
  });

  it('lets each frame have its own threshold for OIS only', () => {
    const frames = [
      { 20: 0.2, 50: 0.3, 100: 0.3 },
      { 20: 0.7, 50: 0.8, 100: 0.8 },
    ];
    const { ods, ois } = scoreBoundaries(frames.map((columns) => tallyBoundaries(mapOf(columns), thirds)));
    expect(ois).toBe(1);
    expect(ods).toBeCloseTo(8 / 9);
  });

  it('counts recall that is never reached as precision 0', () => {
    expect(score({ 50: 1 }).averagePrecision).toBeCloseTo(0.5);
  });

  it('takes a thin unlabelled seam for one boundary, and leaves wide unlabelled areas out', () => {
    const truth = truthOf((x) => (x < 50 ? 1 : x < 52 || x > 100 ? 0 : 2));
    expect(score({ 50: 1, 100: 1, 130: 1 }, truth).ods).toBe(1);
  });

  it('has no score without a true boundary', () => {
    expect(
      score(
        { 50: 1 },
        truthOf(() => 1),
      ).ods,
    ).toBeNaN();
  });
});

describe('the pixel matcher', () => {
  function largestMatching(pixels, targets, side, reach) {
    const near = (a, b) => Math.hypot((a % side) - (b % side), Math.floor(a / side) - Math.floor(b / side)) <= reach;
    const owners = new Map();
    const place = (pixel, seen) =>
      targets.some((target) => {
        if (seen.has(target) || !near(pixel, target)) return false;
        seen.add(target);
        return (!owners.has(target) || place(owners.get(target), seen)) && owners.set(target, pixel);
      });
    return pixels.filter((pixel) => place(pixel, new Set())).length;
  }

  it('finds a largest matching, whatever it matched before', () => {
    const side = 14;
    for (let seed = 0; seed < 20; seed++) {
      const random = createRandom(seed);
      const scatter = (share) => new Uint8Array(side * side).map(() => Number(random.next() < share));
      const targets = setPixels(scatter(0.25));
      const matcher = new PixelMatcher(targets, side, side, 1.5);
      for (const mask of [0.3, 0.1, 0.5, 0.25].map(scatter)) {
        expect(matcher.match(setPixels(mask), mask)).toBe(largestMatching(setPixels(mask), targets, side, 1.5));
      }
    }
  });
});

describe('thinning', () => {
  it("agrees with scikit-image's", (context) => {
    const python = requirePython(context, ['numpy', 'skimage']);
    const side = 40;
    const random = createRandom(1);
    const isInner = (index) => index > 0 && index < side - 1;
    const mask = new Uint8Array(side * side).map((_, pixel) =>
      Number(isInner(pixel % side) && isInner(Math.floor(pixel / side)) && random.next() < 0.75),
    );
    const script = `import sys, numpy; from skimage.morphology import thin
print(numpy.flatnonzero(thin(numpy.array([c == '1' for c in sys.argv[1]]).reshape(${side}, -1))).tolist())`;
    const expected = JSON.parse(python('-c', script, mask.join('')));
    expect([...thin(mask, side, setPixels(mask))]).toEqual(expected);
  });
});
