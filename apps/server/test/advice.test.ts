import { encodeIds } from '@depthcut/io';
import { expect, it } from 'vitest';
import { serve } from './callers';

const SIZE = { width: 20, height: 12 };
const CAMERA = { ...SIZE, fx: 20, fy: 20, cx: 9.5, cy: 5.5 };

async function post(url: string, stored: number, camera?: object | string) {
  const body = new FormData();
  body.set('color', new Blob(['P5\n20 12\n255\n', new Uint8Array(240)]));
  body.set(
    'depth',
    new Blob([
      await encodeIds(
        new Uint16Array(240).map((_, at) => stored + (at % 3)),
        SIZE,
      ),
    ]),
  );
  if (camera) body.set('camera', typeof camera === 'string' ? camera : JSON.stringify(camera));
  return (await fetch(`${url}/v1/superpixels`, { method: 'POST', body })).json();
}

it("advises what a request can give, and none of the command's flags", async (context) => {
  const { url } = await serve(context, {});
  const { error } = await post(url, 20_001);
  expect(error).toContain('?depthUnit=0.0001');
  const { warnings } = await post(url, 2000);
  expect(warnings).toEqual([expect.stringContaining('Set one with the part "camera".')]);
  expect(error + warnings).not.toContain('--');
});

it("takes a request's own unit before the service's", async (context) => {
  const { url } = await serve(context, { depthUnit: 0.0002 });
  expect((await post(url, 2000, { ...CAMERA, depthUnit: 0.001 })).medianDistance).toBeCloseTo(2);
  expect((await post(url, 2000, CAMERA)).medianDistance).toBeCloseTo(0.4);
});
