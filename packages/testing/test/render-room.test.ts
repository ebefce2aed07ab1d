import { describe, expect, it } from 'vitest';
import { renderRoom } from '../src';

const size = { width: 160, height: 120 };

describe('renderRoom', () => {
  it('repeats for a seed and varies between seeds', () => {
    const { frame } = renderRoom({ seed: 1, ...size });
    expect(renderRoom({ seed: 1, ...size }).frame).toEqual(frame);
    expect(renderRoom({ seed: 2, ...size }).frame.color).not.toEqual(frame.color);
  });

  it.each([0, 1, 2, 3])('shows the furniture, with objects numbered without gaps (seed %i)', (seed) => {
    const { truth, classes } = renderRoom({ seed, ...size });
    const seen = classes.filter(({ id }) => truth.labels.includes(id)).map(({ name }) => name);
    expect(seen).toEqual(expect.arrayContaining(['wall', 'floor', 'bed', 'table', 'chair', 'cabinet', 'picture']));
    expect(new Set(truth.objects).size).toBe(truth.objectCount);
    expect(Math.max(...truth.objects)).toBe(truth.objectCount);
  });

  it('puts the floor where the camera, up and the camera height say', () => {
    const { frame, truth, exactDepth, up, cameraHeight } = renderRoom(size);
    const { fx, fy, cx, cy } = frame.camera;
    const heights = [...exactDepth].flatMap((z, pixel) => {
      const [x, y] = [((pixel % size.width) - cx) / fx, (Math.floor(pixel / size.width) - cy) / fy];
      return truth.labels[pixel] === 2 ? [Math.abs(z * (x * up[0] + y * up[1] + up[2]) + cameraHeight)] : [];
    });
    expect(heights.length).toBeGreaterThan(500);
    expect(Math.max(...heights)).toBeLessThan(1e-4);
  });

  it('has a few holes, and noise of about a centimetre', () => {
    const { frame, exactDepth } = renderRoom(size);
    const errors = [...frame.depth].flatMap((z, pixel) => (z > 0 ? [Math.abs(z - exactDepth[pixel])] : []));
    const holes = 1 - errors.length / exactDepth.length;
    const meanError = errors.reduce((sum, error) => sum + error) / errors.length;
    expect(holes).toBeGreaterThan(0.005);
    expect(holes).toBeLessThan(0.15);
    expect(meanError).toBeGreaterThan(0.003);
    expect(meanError).toBeLessThan(0.03);
  });

  it.each([
    [1, 1],
    [1, 9],
    [9, 1],
  ])('renders %i×%i', (width, height) => {
    expect(renderRoom({ width, height }).frame.color).toHaveLength(3 * width * height);
  });
});
