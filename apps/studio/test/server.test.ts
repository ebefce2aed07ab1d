import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { temporaryFolder } from '@depthcut/testing/node';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startStudio } from '../src/server';
import { type Studio } from '../src/server/start-studio';

const root = temporaryFolder(afterAll);
const [dataset, outside] = [join(root, 'dataset'), join(root, 'outside')];
let studio: Studio;

beforeAll(async () => {
  for (const folder of [outside, join(dataset, 'color'), join(dataset, 'labels')])
    mkdirSync(folder, { recursive: true });
  writeFileSync(join(outside, 'other.png'), 'other');
  writeFileSync(join(dataset, 'notes.txt'), 'notes');
  writeFileSync(join(dataset, 'color/a.png'), 'photo');
  studio = await startStudio({ dataset, port: 0, model: null });
});
afterAll(() => studio.close());

/** Unlike `fetch`, it sends the path and headers as they are. With a body it is a PUT. */
function ask(path: string, headers = {}, body?: string): Promise<{ status?: number; text: string }> {
  const method = body === undefined ? 'GET' : 'PUT';
  const options = { path, method, headers: { 'content-type': 'application/octet-stream', ...headers } };
  return new Promise((resolve, reject) => {
    const sent = request(studio.url, options, async (response) =>
      resolve({ status: response.statusCode, text: (await response.toArray()).join('') }),
    );
    sent.on('error', reject).end(body);
  });
}

describe('the local server', () => {
  it("lists, reads and writes a dataset's files, on loopback", async () => {
    expect(new URL(studio.url).hostname).toBe('127.0.0.1');
    expect((await ask('/dataset/labels/a.png')).status).toBe(204);
    for (const content of ['first', 'second']) await ask('/dataset/labels/a.png', {}, content);
    expect((await ask('/dataset/labels/a.png')).text).toBe('second');
    expect(JSON.parse((await ask('/dataset')).text)).toEqual(['color/a.png', 'labels/a.png']);
    expect(readdirSync(join(dataset, 'labels'))).toEqual(['a.png']);
  });

  it.each([
    { host: 'studio.example' },
    { origin: 'http://studio.example' },
    { origin: 'null' },
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
  ])('refuses a request with %o', async (headers) => {
    for (const path of ['/session.json', '/dataset', '/dataset/color/a.png'])
      expect((await ask(path, headers)).status).toBe(403);
    expect((await ask('/dataset/classes.csv', headers, 'x')).status).toBe(403);
    expect(readdirSync(dataset)).not.toContain('classes.csv');
  });

  it.each([
    'notes.txt',
    '../outside/other.png',
    'labels/..%2F..%2Foutside%2Fother.png',
    'labels/..%5Cother.png',
    'labels/run.sh',
  ])('neither reads nor writes %s', async (path) => {
    expect((await ask(`/dataset/${path}`)).status).toBeGreaterThanOrEqual(400);
    expect((await ask(`/dataset/${path}`, {}, 'x')).status).toBeGreaterThanOrEqual(400);
    expect(readFileSync(join(outside, 'other.png'), 'utf8')).toBe('other');
  });

  it('never replaces a capture', async () => {
    expect((await ask('/dataset/color/a.png', {}, 'x')).status).toBe(422);
    expect(readFileSync(join(dataset, 'color/a.png'), 'utf8')).toBe('photo');
  });

  it('refuses a page that was opened on another folder', async () => {
    expect((await ask('/dataset/labels/b.png?folder=other', {}, 'x')).text).toContain('The server now shares');
    expect(readdirSync(join(dataset, 'labels'))).not.toContain('b.png');
  });

  it('follows no link out of the folder', async () => {
    symlinkSync(join(outside, 'other.png'), join(dataset, 'labels/linked.png'));
    symlinkSync(outside, join(dataset, 'instances'));
    const answers = [await ask('/dataset/labels/linked.png'), await ask('/dataset/instances/a.png', {}, 'x')];
    for (const { text } of answers) expect(text).toContain('leads out of the dataset folder');
    expect(readdirSync(outside)).toEqual(['other.png']);
  });

  it('says why it cannot start', async () => {
    const port = Number(new URL(studio.url).port);
    await expect(startStudio({ port, model: null })).rejects.toThrow(`Port ${port} is in use`);
    await expect(startStudio({ port: 0, model: null, dataset: join(root, 'absent') })).rejects.toThrow(
      'no such folder',
    );

    writeFileSync(
      join(root, 'node.mjs'),
      "import 'node:fs'; export default () => ({ name: 'n', apiVersion: 1, stages: [] });",
    );
    writeFileSync(join(root, 'node.yaml'), 'plugins: [./node.mjs]');
    const starting = startStudio({ port: 0, model: null, config: join(root, 'node.yaml') });
    await expect(starting).rejects.toThrow(/node\.mjs cannot run in a browser.*node:fs/);
  });
});
