import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { discard } from '../src/discard';
import { formOf, serve, until, wire } from './callers';

const NPY = '/v1/superpixels/npy';
const SMALL = formOf(20, 12);
/** Its answer has 16 MB, more than the system's buffers take. */
const BIG = formOf(2000, 2000);
const BIG_ANSWER = 4 * 2000 * 2000;
const FOR_BIG = { largePixels: 2000 * 2000 };
const NEVER = 3_600_000;

describe.concurrent('a caller that does not read', () => {
  it('keeps its place in the line, and is cut off once others are refused', async (context) => {
    const { call, post } = await serve(context, { ...FOR_BIG, maxWaiting: 0, stallMs: 100, patienceMs: NEVER });
    const patient = await call(wire(NPY, BIG));
    await patient.answerBegins();
    await setTimeout(300);
    expect((await post(NPY, SMALL)).status).toBe(503);
    await until(async () => expect((await post(NPY, SMALL)).status).toBe(200));
    expect((await patient.readToEnd()).length).toBeLessThan(BIG_ANSWER);
  });

  it('keeps its thread only with an answer that is larger than a request may be', async (context) => {
    const limits = { ...FOR_BIG, maxBodyBytes: BIG_ANSWER - 1, stallMs: NEVER, patienceMs: NEVER };
    const { call, post, shows } = await serve(context, limits);
    await (await call(wire(NPY, formOf(2000, 1900)))).answerBegins();
    await shows('threads_busy 0');

    const holder = await call(wire(NPY, BIG));
    await holder.answerBegins();
    const next = post(NPY, SMALL);
    await shows('requests_waiting 1');
    await shows('threads_busy 1');
    holder.read();
    expect((await next).status).toBe(200);
  });

  it('loses the place of a request that it has pipelined behind the answer', async (context) => {
    const { call, shows } = await serve(context, { ...FOR_BIG, stallMs: NEVER, patienceMs: 1000 });
    const caller = await call(Buffer.concat([wire(NPY, BIG), wire(NPY, SMALL)]));
    await shows('requests_waiting 1');
    await shows('requests_waiting 0');
    expect((await caller.readToEnd()).length).toBeLessThan(BIG_ANSWER);
  });
});

describe.concurrent('an upload', () => {
  it('may pause until it is in the way, and is then answered with 408', async (context) => {
    const { call, post, shows } = await serve(context, { maxWaiting: 0, stallMs: 100, patienceMs: NEVER });
    const request = wire(NPY, SMALL);
    const caller = await call(request.subarray(0, -9));
    caller.read();
    await setTimeout(300);
    caller.socket.write(request.subarray(-9));
    await until(() => expect(caller.statuses()).toEqual([200]));

    const stalled = await call(request.subarray(0, -9));
    await shows('requests_waiting 1');
    await until(async () => expect((await post(NPY, SMALL)).status).toBe(200));
    expect(await stalled.readToEnd()).toMatch(/^HTTP\/1.1 408[^]*"error":"The request stopped arriving/);
  });

  it('is not held where no route takes it, nor parsed if it has too many parts or too long a camera', async (context) => {
    const { call, post } = await serve(context, {});
    const lost = await call(wire('/nowhere', SMALL).subarray(0, -9));
    lost.read();
    await until(() => expect(lost.statuses()).toEqual([404]));
    const part = (index: number) => `--b\r\nContent-Disposition: form-data; name="${index}"\r\n\r\n\r\n`;
    const crowd = await post(NPY, Buffer.from(Array.from({ length: 50_000 }, (_, index) => part(index)).join('')));
    expect([crowd.status, await crowd.json()]).toEqual([400, { error: expect.stringContaining('too many parts') }]);
    const camera = `--b\r\nContent-Disposition: form-data; name="camera"\r\n\r\n${'- a\n'.repeat(40_000)}\r\n`;
    const long = await post(NPY, Buffer.concat([Buffer.from(camera), SMALL]));
    expect((await long.json()).error).toMatch(/^camera: is larger than 128 KiB/);
  });
});

describe.concurrent('large frames', () => {
  const LARGE = formOf(21, 12);

  it('get the same answer from a thread of their own, one at a time', async (context) => {
    const limits = { largePixels: 240, workers: 2, maxWaiting: 0, maxBodyBytes: 5e6, stallMs: NEVER };
    const { call, post, shows } = await serve(context, limits);
    const { width, npy } = await (await post('/v1/superpixels?export=npy', LARGE)).json();
    const file = Buffer.from(await (await post(NPY, LARGE)).arrayBuffer());
    expect([width, npy]).toEqual([21, file.toString('base64')]);

    await (await call(wire(NPY, BIG))).answerBegins();
    await shows('large_threads_busy 1');
    expect([(await post(NPY, LARGE)).status, (await post(NPY, SMALL)).status]).toEqual([503, 200]);
  });

  it('are refused where there is no thread for them', async (context) => {
    const { post } = await serve(context, { largePixels: 240, largeWorkers: 0 });
    const response = await post(NPY, LARGE);
    expect([response.status, (await response.json()).error]).toEqual([
      413,
      'color: is 21x12, above the limit of 240 pixels. Scale it down.',
    ]);
    expect((await post(NPY, SMALL)).status).toBe(200);
  });
});

describe.concurrent('connections', () => {
  it('make way for new ones, longest idle first, unless they have a request in the line', async (context) => {
    const { call } = await serve(context, { spareConnections: 2, maxWaiting: 0, stallMs: NEVER });
    const request = wire(NPY, SMALL);
    const uploading = await call(Buffer.concat([wire('/health'), request.subarray(0, -9)]));
    await uploading.answerBegins();
    const [first, second] = [await call(), await call('GET /hea'), await call(), await call()];
    expect([await first.readToEnd(), await second.readToEnd()]).toEqual(['', '']);
    uploading.read().write(request.subarray(-9));
    await until(() => expect(uploading.statuses()).toEqual([200, 200]));
  });

  it('may pipeline a few requests, which are answered in order, but not a flood', async (context) => {
    const { call, post, shows } = await serve(context, { maxPipelined: 4, maxWaiting: 1 });
    const few = await call(Buffer.concat([wire(NPY, SMALL), wire('/nowhere'), wire(NPY, SMALL), wire('/metrics')]));
    few.read();
    await until(() => expect(few.statuses()).toEqual([200, 404, 200, 200]));

    for (const request of [wire('/openapi.json'), wire('/%zz'), wire(`${NPY}?wrong=1`, SMALL)]) {
      const flood = await call(Buffer.concat([wire(NPY, SMALL), ...Array(50).fill(request)]));
      expect(await flood.readToEnd()).toBe('');
    }
    await shows('requests_waiting 0');
    expect((await post(NPY, SMALL)).status).toBe(200);
  });
});

describe.concurrent('closing', () => {
  it('waits for no idle or stalled caller, and lets a reader finish', async (context) => {
    const { call, close, shows } = await serve(context, { ...FOR_BIG, stallMs: 1000, patienceMs: NEVER });
    const [reader, absent] = [await call(wire(NPY, BIG)), await call(wire(NPY, BIG))];
    await Promise.all([reader.answerBegins(), absent.answerBegins(), call(), call('GET /hea')]);
    await call(wire(NPY, SMALL).subarray(0, -9));
    await shows('requests_waiting 1');
    const answer = reader.readToEnd();
    await close();
    expect((await answer).length).toBeGreaterThan(BIG_ANSWER);
    expect((await absent.readToEnd()).length).toBeLessThan(BIG_ANSWER);
  });

  it('cuts off a caller that keeps trickling, when time is up', async (context) => {
    const { call, close, shows } = await serve(context, { stallMs: NEVER, patienceMs: 1000 });
    const { socket, readToEnd } = await call(wire(NPY, BIG).subarray(0, 1000));
    const trickle = setInterval(() => socket.write('x'), 20);
    context.onTestFinished(() => clearInterval(trickle));
    await shows('requests_waiting 1');
    await close();
    expect(await readToEnd()).toBe('');
  });
});

it('frees the arrays that it discards', () => {
  const arrays = [new Uint8Array(9), Buffer.allocUnsafeSlow(9), new Uint8Array()];
  discard(arrays);
  discard(arrays);
  expect(arrays.map(({ buffer }) => buffer.byteLength)).toEqual([0, 0, 0]);
});
