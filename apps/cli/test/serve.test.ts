import { get } from 'node:http';
import { readFrame, readIds } from '@depthcut/io/node';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Probe, stripImage } from './probe';
import { until, Workspace } from './workspace';

const space = new Workspace();

async function serve(options: string, whenDone) {
  const running = space.start(`serve --port 0 --workers 1 ${options}`, whenDone);
  const [url] = await running.says(/http:\/\/127\.0\.0\.1:\d+/);
  const post = (path: string, parts: object, init: RequestInit = {}) => {
    const body = new FormData();
    for (const [name, part] of Object.entries(parts)) {
      body.append(
        name,
        part instanceof Uint8Array ? new Blob([part]) : typeof part === 'string' ? part : JSON.stringify(part),
      );
    }
    return fetch(url + path, { method: 'POST', body, ...init });
  };
  return { ...running, url, post };
}

const bytesOf = async (response: Promise<Response>) => Buffer.from(await (await response).arrayBuffer());

describe('with a model', () => {
  let service, parts, kill;
  afterAll(() => kill?.());
  beforeAll(async () => {
    await space.addTinyModel();
    await space.succeed('segment rooms/color/r4.png rooms/depth/r4.png --model tiny.model --out batch');
    service = await serve('--model tiny.model --model none --max-body 1', (killing) => (kill = killing));
    const [color, depth, camera] = ['color/r4.png', 'depth/r4.png', 'camera.json'].map((name) =>
      space.read(`rooms/${name}`),
    );
    parts = { color, depth, camera };
  });

  it('gives the bytes that the command writes, as files and in JSON', async () => {
    const labels = space.read('batch/labels/r4.png');
    expect(await bytesOf(service.post('/v1/segment/labels', parts))).toEqual(labels);
    expect(await (await service.post('/v1/segment', parts)).json()).toMatchObject({
      width: 160,
      labels: labels.toString('base64'),
      objects: space.readJson('batch/objects/r4.json'),
      summary: { classes: space.readJson('batch/run.json').frames[0].classes },
    });
    expect(await (await service.post('/v1/propose/proposals?top=3', parts)).json()).toHaveLength(3);
    const superpixels = await (
      await service.post('/v1/superpixels?model=none&export=npy', { color: parts.color })
    ).json();
    expect(Object.keys(superpixels)).toEqual(['width', 'height', 'warnings', 'summary', 'npy']);
  });

  it('filters objects, and gives as many proposals as were asked for', async () => {
    const ask = async (path: string) => (await service.post(path, parts)).json();
    const all = (await ask('/v1/segment?minScore=0')).objects;
    const { class: name, score } = all[1];
    const { objects, summary } = await ask(`/v1/segment?minScore=${score - 1e-5}&only=${name}`);
    const masks = (list) => list.map(({ mask }) => mask);
    expect(masks(objects)).toEqual(masks(all.slice(0, 2).filter((object) => object.class === name)));
    expect(summary.objects).toBe(objects.length);
    expect((await ask('/v1/segment?only=chiar')).error).toContain('Did you mean "chair"?');

    expect(await ask('/v1/propose?top=100')).toMatchObject({ warnings: [], summary: { proposals: 100 } });
    expect((await ask('/v1/propose?top=100000')).warnings).toEqual([expect.stringContaining('fewer than the 100000')]);
  });

  it.each([
    ['rgb8', [0, 1, 2], '16UC1', 0, false],
    ['bgra8', [2, 1, 0, 0], '16UC1', 6, true],
    ['bgr8', [2, 1, 0], '32FC1', 3, true],
    ['8UC3', [2, 1, 0], '32FC1', 0, false],
  ])('reads raw %s, in the order %j, with %s', async (encoding, order, depthType, padding, bigEndian) => {
    const { width, height, color, depth, camera } = await readFrame({
      color: space.path('rooms/color/r4.png'),
      depth: space.path('rooms/depth/r4.png'),
    });
    const { ids: millimetres } = await readIds(space.path('rooms/depth/r4.png'));
    const lay = (pixelBytes: number, put: (view: DataView, at: number, pixel: number) => void) => {
      const step = width * pixelBytes + padding;
      const view = new DataView(new ArrayBuffer(step * height));
      depth.forEach((_, pixel) => put(view, Math.floor(pixel / width) * step + (pixel % width) * pixelBytes, pixel));
      return [new Uint8Array(view.buffer), { width, height, step, bigEndian }];
    };
    const [rawColor, colorLayout] = lay(order.length, (view, at, pixel) =>
      order.forEach((channel, offset) => view.setUint8(at + offset, color[3 * pixel + channel])),
    );
    const [rawDepth, depthLayout] =
      depthType === '16UC1'
        ? lay(2, (view, at, pixel) => view.setUint16(at, millimetres[pixel] || 65_535, !bigEndian))
        : lay(4, (view, at, pixel) => view.setFloat32(at, depth[pixel] || NaN, !bigEndian));
    const response = service.post('/v1/segment/labels', {
      color: rawColor,
      colorLayout: { ...colorLayout, encoding },
      depth: rawDepth,
      depthLayout: { ...depthLayout, encoding: depthType },
      camera: { ...camera, depthUnit: 0.001 },
    });
    expect(await bytesOf(response)).toEqual(space.read('batch/labels/r4.png'));
  });

  it('passes on warnings beside a file', async () => {
    const { headers } = await service.post('/v1/segment/labels', { color: parts.color, depth: parts.depth });
    expect(JSON.parse(headers.get('depthcut-warnings'))).toEqual([expect.stringContaining('assuming 63°')]);
  });

  it.each([
    ['?model=tiny.model', {}, 'model: '],
    ['?config=tiny.yaml', {}, '"config"'],
    ['?export=label', {}, 'export'],
    ['?model=none', {}, 'needs weights'],
    ['', { plugins: './probe.mjs' }, '"plugins"'],
    ['', { color: 'rooms/color/r4.png' }, 'color: is not readable'],
    ['', { camera: 'rooms/camera.json' }, 'camera: holds no camera'],
    ['', { camera: 'kinnect' }, '"kinect"'],
    ['', { colorLayout: { encoding: 'rgb8', width: 9000, height: 9000 } }, 'takes 243000000'],
    ['', { depthLayout: 'wide' }, 'depthLayout: '],
  ])('refuses %s %j, and reads no file', async (query, change, words) => {
    const response = await service.post(`/v1/segment${query}`, { ...parts, ...change });
    expect([response.status, (await response.json()).error]).toEqual([400, expect.stringContaining(words)]);
  });

  it('refuses what is too large or no form, and goes on', async () => {
    const large = new Uint8Array(2 ** 20 + 1);
    const send = async (type: string, body) =>
      (
        await fetch(`${service.url}/v1/segment`, {
          method: 'POST',
          headers: { 'content-type': type },
          body,
          duplex: 'half',
        })
      ).status;
    const form = 'multipart/form-data; boundary=b';
    expect((await service.post('/v1/segment', { color: large })).status).toBe(413);
    expect(await send(form, new Blob([large]).stream())).toBe(413);
    expect(await send('application/json', '{}')).toBe(415);
    expect(await send('multipart/form-data', 'no boundary')).toBe(400);
    expect(await send(form, '--b\r\nContent-Disposition: form-data; name="color"\r\n\r\ncut off')).toBe(400);
    expect((await service.post('/v1/segment', { depth: parts.depth })).status).toBe(400);
    expect((await service.post('/v1/segment', parts)).status).toBe(200);
  });

  it('does not answer web pages', async () => {
    const statusWith = (headers) =>
      new Promise((resolve) =>
        get(`${service.url}/v1/models`, { headers }, (response) => resolve(response.resume().statusCode)),
      );
    expect(await statusWith({ host: 'rebound.test' })).toBe(403);
    expect(await statusWith({ origin: 'https://page.test' })).toBe(403);
    expect(await statusWith({ host: 'localhost:1' })).toBe(200);
  });

  it('describes itself, its models and its load', async () => {
    const { paths } = await (await fetch(`${service.url}/openapi.json`)).json();
    const { requestBody, responses } = paths['/v1/segment/labels'].post;
    expect(requestBody.content['multipart/form-data'].schema).toMatchObject({
      required: ['color'],
      properties: { color: { format: 'binary' }, depthLayout: { required: ['encoding', 'width', 'height'] } },
    });
    expect(Object.keys(responses[200].content)).toEqual(['image/png']);
    expect(await (await fetch(`${service.url}/v1/models`)).json()).toMatchObject([
      { name: 'tiny', classes: expect.arrayContaining([expect.objectContaining({ name: 'floor' })]) },
      { name: 'none', operations: ['superpixels'] },
    ]);
    expect(await (await fetch(`${service.url}/metrics`)).text()).toMatch(
      /depthcut_request_duration_seconds_count\{route="\/v1\/segment\/labels",status="200"\} [1-9]/,
    );
  });
});

describe.concurrent('with a plugin', () => {
  const strip = (width: number) => ({ color: stripImage(width) });

  it('bounds the line, skips those who left it, and answers the rest before it ends', async ({ onTestFinished }) => {
    const probe = new Probe(space, 'line', { holdAt: 20 });
    const { url, post, stop } = await serve(`--model none --config ${probe.config} --max-waiting 2`, onTestFinished);
    const lineHolds = (count: number) =>
      until(async () => expect(await (await fetch(`${url}/metrics`)).text()).toContain(`requests_waiting ${count}`));
    const held = post('/v1/superpixels', strip(20));
    await probe.reaches(20);
    const leaving = new AbortController();
    const left = post('/v1/superpixels', strip(21), { signal: leaving.signal }).catch(({ name }) => name);
    const waiting = post('/v1/superpixels', strip(22));
    await lineHolds(2);

    const refused = await post('/v1/superpixels', strip(23));
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([503, '1']);
    leaving.abort();
    expect(await left).toBe('AbortError');
    expect((await fetch(`${url}/health`)).status).toBe(200);

    const ended = stop('SIGTERM');
    await until(() => expect(fetch(`${url}/health`)).rejects.toThrow());
    probe.release();
    expect([(await held).status, (await waiting).status, (await ended).code]).toEqual([200, 200, 0]);
    expect(probe.calls().filter((width) => width < 30)).toEqual([20, 22]);
  });

  it('wants its token, and outlives a stage that throws or ends its thread', async ({ onTestFinished }) => {
    const probe = new Probe(space, 'token', { throwAt: 21, exitAt: 22 });
    const { url, post } = await serve(`--model none --config ${probe.config} --token sesame`, onTestFinished);
    const statusOf = async (width: number, token: string) =>
      (await post('/v1/superpixels', strip(width), { headers: { authorization: `Bearer ${token}` } })).status;
    expect([await statusOf(20, 'wrong'), (await fetch(`${url}/metrics`)).status]).toEqual([401, 401]);
    expect((await fetch(`${url}/health`)).status).toBe(200);
    expect([await statusOf(21, 'sesame'), await statusOf(22, 'sesame'), await statusOf(20, 'sesame')]).toEqual([
      500, 500, 200,
    ]);
    await space.refuse(`serve --model none --workers 1 --port ${new URL(url).port}`, 1, 'cannot listen');
  });

  it('does not start beyond loopback with no token', () =>
    space.refuse('serve --host 0.0.0.0 --model absent', 2, 'token'));
});
