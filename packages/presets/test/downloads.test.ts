import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { temporaryFolder } from '@depthcut/testing/node';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { assetFolderStore as store } from '../src/node/assets/asset-folder';
import { serveFile, sha256Of } from './file-server';

const BYTES = Buffer.from(new Uint8Array(3000).map((_, at) => (at * at) % 251));
const SHA256 = sha256Of(BYTES);
let home, folder;

beforeEach(() => {
  home = temporaryFolder(onTestFinished);
  mkdirSync((folder = join(home, 'assets')));
  vi.stubEnv('DEPTHCUT_ASSETS', folder).stubEnv('XDG_CACHE_HOME', home);
  for (const name of ['HF_HOME', 'HF_HUB_CACHE', 'HUGGINGFACE_HUB_CACHE', 'HF_HUB_OFFLINE'])
    vi.stubEnv(name, undefined);
  return () => void vi.unstubAllEnvs().restoreAllMocks();
});

function put(path, bytes = BYTES) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
  return path;
}

/** Waits until the draft holds this many bytes, and gives its path. */
const draftOf = (size) =>
  vi.waitFor(
    () => {
      const path = join(folder, readdirSync(folder)[0]);
      expect(statSync(path).size).toBe(size);
      return path;
    },
    { timeout: 20_000, interval: 5 },
  );

async function expectFetched(asset, options?) {
  expect(readFileSync(await store.fetch(asset, options))).toEqual(BYTES);
  expect(readdirSync(folder)).toEqual([SHA256]);
}

async function expectRefused(asset, cause) {
  const { message } = await store.fetch(asset).then(expect.unreachable, (error) => error);
  expect(message).toMatch(cause);
  expect(message).toContain(asset.address);
  expect(message).toContain(`A copy of weights.bin can also be put at ${join(folder, asset.sha256)}.`);
  expect(readdirSync(folder)).not.toContain(asset.sha256);
}

const startsOf = (requests) => requests.map(({ start }) => start);

test('eight that want a file at once fetch it once, and hear of its progress', async () => {
  const { asset, requests } = await serveFile(BYTES);
  const progress = vi.fn();
  await Promise.all(Array.from({ length: 8 }, () => store.fetch(asset, { progress })));
  await expectFetched(asset);
  expect(requests).toHaveLength(1);
  expect(progress).toHaveBeenCalledWith(3000, 3000);
});

test('a cut connection is taken up where it ended, as often as that helps', async () => {
  const { asset, requests } = await serveFile(BYTES, async ({ send, response }, number) => {
    await send(500);
    if (number < 6) await draftOf(500 * number).then(() => response.destroy());
  });
  await expectFetched(asset);
  expect(startsOf(requests)).toEqual([0, 500, 1000, 1500, 2000, 2500]);
});

test('a download that was given up is resumed by the next', async () => {
  const { asset, requests } = await serveFile(BYTES, async ({ send, response }, number) => {
    await send([1000, 0, 0, 0, Infinity][number - 1]);
    if (number < 5) await draftOf(1000).then(() => response.destroy());
  });
  await expectRefused(asset, /the connection was cut|cannot be reached/);
  await expectFetched(asset);
  expect(startsOf(requests)).toEqual([0, 1000, 1000, 1000, 1000]);
});

test.each([
  ['whose holder died', BYTES.subarray(0, 700), [700]],
  ['that is whole', BYTES, [3000]],
  ['that is damaged', Buffer.alloc(700), [700, 0]],
  ['that is too long', Buffer.alloc(4000), [4000, 0]],
])('a draft %s is taken over', async (_, bytes, starts) => {
  const { asset, requests } = await serveFile(BYTES);
  utimesSync(put(join(folder, `${SHA256}.someone.part`), bytes), 1, 1);
  await Promise.all([1, 2, 3].map(() => store.fetch(asset)));
  await expectFetched(asset);
  expect(startsOf(requests)).toEqual(starts);
});

test('a holder that lost its draft waits for the one that took it', async () => {
  const { asset, requests } = await serveFile(BYTES, ({ send }) => send(1000));
  const progress = vi.fn();
  const fetching = store.fetch(asset, { progress });
  const taken = join(folder, `${SHA256}.other.part`);
  renameSync(await draftOf(1000), taken);
  await vi.waitFor(() => expect(progress.mock.lastCall).toEqual([1000]), { timeout: 4000 });
  renameSync(put(taken), join(folder, SHA256));
  expect([await fetching, requests.length]).toEqual([join(folder, SHA256), 1]);
});

test('a server that knows no ranges starts over, and one that is busy is asked again', async () => {
  const { asset } = await serveFile(BYTES, ({ send, response }, number) =>
    number === 1 ? response.writeHead(503).end() : send(Infinity, 0),
  );
  put(join(folder, `${SHA256}.free.part`), BYTES.subarray(0, 700));
  await expectFetched(asset);
});

describe('the message names the file, its address and its place', () => {
  test('with no network', async () => {
    const { asset, close } = await serveFile(BYTES);
    close();
    await expectRefused(asset, /the server cannot be reached \(.*ECONNREFUSED/);
    expect(readdirSync(folder)).toEqual([]);
  });

  test.each([
    ['before its headers', () => undefined],
    ['within the file', ({ send }, number) => send(number === 1 ? 1000 : 0)],
  ])('when the server stalls %s', async (_, answer) => {
    vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', '0.1');
    await expectRefused((await serveFile(BYTES, answer)).asset, /the server sent nothing for 0.1 s/);
  });

  test('when the server has no such file', async () => {
    const { asset, requests } = await serveFile(BYTES, ({ response }) => response.writeHead(404).end());
    await expectRefused(asset, /the server answered 404/);
    expect(requests).toHaveLength(1);
  });

  test('for a wrong hash, and nothing is kept', async () => {
    const { asset } = await serveFile(Buffer.from('<html>Log in to use this network</html>'));
    await expectRefused({ ...asset, sha256: SHA256 }, `its SHA-256 is ${asset.sha256}, not ${SHA256}`);
    expect(readdirSync(folder)).toEqual([]);
    await expect(store.open({ ...asset, sha256: '../other' })).rejects.toThrow('is not a SHA-256');
  });

  test('on a full disk, which gets its room back', async () => {
    const { asset } = await serveFile(BYTES);
    const file = await open(put(join(folder, `${SHA256}.free.part`), BYTES.subarray(0, 700)));
    const full = Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
    vi.spyOn(Object.getPrototypeOf(file), 'write').mockRejectedValue(full);
    await file.close();
    await expectRefused(asset, `there is no room for it in ${folder}`);
    expect(readdirSync(folder)).toEqual([]);
  });

  test('where the folder cannot be made', async () => {
    vi.stubEnv('DEPTHCUT_ASSETS', join(put(join(home, 'file')), 'assets'));
    await expect(store.fetch((await serveFile(BYTES)).asset)).rejects.toThrow(/cannot be kept in .*DEPTHCUT_ASSETS/);
  });
});

describe("a file of the hub's", () => {
  const PATH = '/maker/net/resolve/abc123/weights.bin';
  const asset = { address: `https://huggingface.co${PATH}`, sha256: SHA256 };
  let requests;
  beforeEach(async () => {
    const mirror = await serveFile(BYTES);
    vi.stubEnv('HF_ENDPOINT', `${mirror.origin}/mirror/`);
    requests = mirror.requests;
  });

  test('comes from HF_ENDPOINT', async () => {
    vi.stubEnv('HF_HUB_OFFLINE', '0');
    await expectFetched(asset);
    expect(requests).toEqual([{ url: `/mirror${PATH}`, start: 0 }]);
  });

  test.each(['1', 'True'])('is not asked for with HF_HUB_OFFLINE=%s', async (value) => {
    vi.stubEnv('HF_HUB_OFFLINE', value);
    await expectRefused(asset, /HF_HUB_OFFLINE is set/);
    expect(requests).toEqual([]);
  });

  test.each([
    ['HF_HUB_CACHE', `models--maker--net/blobs/${SHA256}`],
    ['HF_HOME', 'hub/models--maker--net/snapshots/abc123/weights.bin'],
    ['XDG_CACHE_HOME', `huggingface/hub/models--maker--net/blobs/${SHA256}`],
    ['DEPTHCUT_ASSETS', 'weights.bin'],
  ])('is read where it lies, under %s', async (variable, place) => {
    vi.stubEnv(variable, join(home, 'elsewhere')).stubEnv('HF_HUB_OFFLINE', '1');
    const path = put(join(home, 'elsewhere', place));
    expect([await store.fetch(asset), await store.open(asset)]).toEqual([path, BYTES]);
    expect([readdirSync(folder), requests]).toEqual([[], []]);
  });

  test('is never taken from a damaged copy', async () => {
    const path = put(join(home, `huggingface/hub/models--maker--net/blobs/${SHA256}`), Buffer.from('damaged'));
    vi.stubEnv('HF_HUB_OFFLINE', '1');
    await expect(store.open(asset)).rejects.toThrow(`The copy at ${path} is damaged`);
    vi.stubEnv('HF_HUB_OFFLINE', '');
    await expectFetched(asset, { verify: true });
  });
});
