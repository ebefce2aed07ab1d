import { existsSync, readdirSync, rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { RedisServer, requireRedis } from '@depthcut/testing/internal/node';
import { beforeAll, describe, expect, it } from 'vitest';
import { addStrips, Probe, STRIPS } from './probe';
import { useTable } from './table-plugin';
import { Workspace } from './workspace';

const space = new Workspace({ cache: true });
/** Workers run in another folder, with a cache of their own, as on another machine. */
const elsewhere = new Workspace({ cache: true });
beforeAll(() => addStrips(space));

/** A Redis for this test alone, the option that names it, and a way to start workers on it. */
async function openQueue(context, ...redisArgs: string[]) {
  requireRedis(context);
  const redis = await RedisServer.start(...redisArgs);
  context.onTestFinished(() => redis.close());
  const flag = `--queue ${redis.url}`;
  const startWorker = async (slots = 1) => {
    const worker = elsewhere.start(`worker ${flag} --workers ${slots}`, context.onTestFinished);
    await worker.says(/Taking tasks/);
    return worker;
  };
  return { redis, flag, patient: `${flag} --queue-wait 100`, startWorker };
}

describe.concurrent('a queue', () => {
  it('gives the same model, files and scores as threads do', async (context) => {
    const { patient, startWorker } = await openQueue(context);
    const worker = await startWorker();
    await space.addTinyModel();
    await space.succeed(
      `train rooms --split train --from none --config tiny.yaml --out queued.model --no-cache ${patient}`,
    );
    expect(space.read('queued.model').equals(space.read('tiny.model'))).toBe(true);

    const segment = 'segment rooms --split val --model tiny.model --export labels,overlay,objects,coco';
    await space.succeed(`${segment} --out threads --workers 1`);
    await space.succeed(`${segment} --out queued ${patient}`);
    const contents = (folder) =>
      space.list(folder).map((name) => [name, space.read(`${folder}/${name}`).toString('hex')]);
    expect(contents('queued')).toEqual(contents('threads'));

    const evaluate = 'evaluate rooms --split val --model tiny.model';
    const scores = await space.json(`${evaluate} --workers 1`);
    expect(await space.json(`${evaluate} ${patient}`)).toEqual({ ...scores, seconds: expect.any(Number) });
    expect(await worker.stop('SIGTERM')).toMatchObject({ code: 0, stdout: expect.stringMatching(/Did \d+ tasks/) });
  });

  it("runs a config's plugin as it now is, and reports the frames that always fail", async (context) => {
    const { patient, startWorker } = await openQueue(context);
    await startWorker();
    const probe = new Probe(space, 'plugin');
    await space.succeed(`${probe.command} ${patient}`);
    probe.expectWritten();
    probe.setBands(4);
    await space.succeed(`${probe.command} ${patient}`);
    probe.expectWritten(STRIPS, 4);

    const faulty = new Probe(space, 'faulty', { throwAt: 22, exitAt: 27 });
    const { code, stderr } = await space.run(`${faulty.command} ${patient}`);
    expect(code).toBe(1);
    expect(stderr).toMatch(/22\.ppm: Plugin "probe".*cannot do this one[^]*27\.ppm: worker exited with code: 3/);
    faulty.expectWritten(STRIPS.filter((width) => width !== 22 && width !== 27));
  });

  it('loses and repeats no frame when a worker is killed', async (context) => {
    const { patient, startWorker } = await openQueue(context);
    const doomed = await startWorker();
    const probe = new Probe(space, 'killed', { holdAt: 24 });
    const client = space.start(`${probe.command} ${patient}`, context.onTestFinished);
    await probe.reaches(24);
    await doomed.stop('SIGKILL');
    probe.release();
    await startWorker();
    expect(await client.ended).toMatchObject({ code: 0 });
    probe.expectWritten();
    expect(probe.calls()).toEqual([...STRIPS, 24].sort());
  });

  it.for([
    ['forgets', []],
    ['remembers', ['--appendonly', 'yes', '--appendfsync', 'always']],
  ])('loses and repeats no frame when Redis restarts and %s', async ([name, redisArgs], context) => {
    const { redis, patient, startWorker } = await openQueue(context, ...redisArgs);
    await startWorker();
    const probe = new Probe(space, name, { holdAt: 24 });
    const client = space.start(`${probe.command} ${patient}`, context.onTestFinished);
    await probe.reaches(24);
    await redis.kill();
    probe.release();
    await client.says(/Redis at .* does not answer/);
    await redis.restart();
    expect(await client.ended).toMatchObject({ code: 0 });
    probe.expectWritten();
    expect(probe.calls()).toEqual(STRIPS);
  });

  it('waits for a slow frame on a Redis that forbids what is dangerous', async (context) => {
    // Redis 6 counts all of CLIENT as dangerous.
    const rules = ['on', '>100%', '~*', '&*', '+@all', '-@dangerous', '+info', '-client'];
    const { redis } = await openQueue(context, '--user', 'default', 'off', '--user', 'robot', ...rules);
    const flag = `--queue ${redis.url.replace('//', '//robot:100%@')}`;
    const worker = elsewhere.start(`worker ${flag} --workers 1`, context.onTestFinished);
    await worker.says(/Taking tasks/);
    const probe = new Probe(space, 'managed', { holdAt: 24 });
    const client = space.start(`${probe.command} ${flag} --queue-wait 2`, context.onTestFinished);
    await probe.reaches(24);
    await setTimeout(3500);
    probe.release();
    expect(await client.ended).toMatchObject({ code: 0, stderr: expect.not.stringContaining('warning') });
    probe.expectWritten();
    expect((await worker.stop('SIGTERM')).stderr).not.toMatch(/100%|refuses/);
  });

  it('is refused by a worker whose copy of a plugin differs', async (context) => {
    const { patient, startWorker } = await openQueue(context);
    const probe = new Probe(space, 'differs');
    const client = space.start(`${probe.command} ${patient}`, context.onTestFinished);
    await client.says(/No worker is listening/);
    probe.setBands(4);
    await startWorker();
    expect(await client.ended).toMatchObject({ code: 2, stderr: expect.stringContaining('another build') });
    expect(probe.calls()).toEqual([]);
  });

  it('says when its database has no worker, when Redis goes, and when there is none', async (context) => {
    const { redis, flag } = await openQueue(context);
    await elsewhere.start(`worker ${flag}/1`, context.onTestFinished).says(/Taking tasks/);
    await space.refuse(
      `superpixels strips ${flag} --queue-wait 2`,
      1,
      'No worker is listening',
      `depthcut worker ${flag}`,
    );
    const client = space.start(`superpixels strips ${flag} --queue-wait 6`, context.onTestFinished);
    await client.says(/warning: No worker/);
    await redis.kill();
    expect(await client.ended).toMatchObject({ code: 1, stderr: expect.stringMatching(/error: Redis .* not answer/) });

    const withPassword = flag.replace('//', '//:secret@');
    const { code, stderr } = await space.run(`superpixels strips ${withPassword}`);
    expect([code, stderr]).toEqual([1, expect.stringContaining(`Redis cannot be reached at ${redis.url}`)]);
    expect(stderr).not.toContain('secret');
    await space.refuse('superpixels strips --queu=redis://:secret@hub', 2, "'--queu=redis://hub'");
    await space.refuse('superpixels strips --queue nonsense', 2, 'redis://HOST');
  });
});

it('a worker fetches its own assets, and runs no more tasks at a time than its memory holds', async (context) => {
  const { flag, patient } = await openQueue(context);
  elsewhere.env.DEPTHCUT_ASSETS = elsewhere.path('assets');
  const worker = elsewhere.start(`worker ${flag}`, context.onTestFinished);
  const { requests, setUps } = await useTable(space, 'huge', { memory: 1e9 });
  await space.succeed(`superpixels strips --config huge.json --export superpixels --out huge ${patient}`);
  await worker.says(/Fetching http/);
  expect([requests.length, setUps().length, existsSync(space.path('huge-assets'))]).toEqual([1, 1, false]);

  const { asset, close } = await useTable(space, 'offline');
  close();
  rmSync(elsewhere.path('assets'), { recursive: true });
  await space.refuse(`superpixels strips --config offline.json ${patient}`, 2, 'The worker on', asset.address);
});

it('leaves no files of its own behind', (context) => {
  requireRedis(context);
  expect(readdirSync(space.folder).filter((name) => name.startsWith('.'))).toEqual([]);
});
