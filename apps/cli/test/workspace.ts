import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { datasetFiles } from '@depthcut/io/internal';
import { renderRoom } from '@depthcut/testing';
import { temporaryFolder } from '@depthcut/testing/node';
import { afterAll, expect, vi } from 'vitest';

export const COMMAND = fileURLToPath(new URL('../dist/bin.js', import.meta.url));

export const SIZE = { width: 160, height: 120 };

/** The default pipeline, small enough to train in a second or two. */
export const TINY_CONFIG = `
scene: { focalLength: 130 }
superpixels: { count: 250 }
boundaries: { trees: 20 }
ranker: { trees: 30, top: 60 }
descriptors: { convnet: { backbone: { width: 8, epochs: 10 } } }
regressor: { hidden: 32, epochs: 40 }
`;

export interface Run {
  code: number;
  stdout: string;
  stderr: string;
}

/** Waits until `check` no longer throws. */
export function until<Value>(check: () => Value | Promise<Value>) {
  return vi.waitFor(check, { timeout: 100_000, interval: 25 });
}

let tinyModel: ReturnType<typeof packTinyModel> | undefined;

async function packTinyModel() {
  let remove;
  const space = new Workspace({ whenDone: (removal) => (remove = removal) });
  try {
    const record = await space.trainTinyModel();
    return { record, files: space.list('.').map((name) => [name, space.read(name)] as const) };
  } finally {
    remove();
  }
}

/** A folder in which the built command is run, as a user would run it. It is removed after the file's tests. */
export class Workspace {
  readonly folder: string;
  readonly env: NodeJS.ProcessEnv;

  /** With `cache`, commands use one, in this folder's `cache`. */
  constructor({ cache = false, whenDone = afterAll } = {}) {
    this.folder = temporaryFolder(whenDone);
    this.env = { ...process.env, XDG_CACHE_HOME: this.path('cache'), DEPTHCUT_NO_CACHE: cache ? undefined : '1' };
  }

  path(name: string) {
    return join(this.folder, name);
  }

  read(name: string) {
    return readFileSync(this.path(name));
  }

  readJson(name: string) {
    return JSON.parse(this.read(name).toString());
  }

  write(name: string, content: string | Uint8Array) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  /** The files under a folder, but for hidden ones. */
  list(name: string) {
    const entries = readdirSync(this.path(name), { recursive: true, encoding: 'utf8' });
    return entries.filter((entry) => !entry.startsWith('.') && statSync(this.path(join(name, entry))).isFile()).sort();
  }

  /** A dataset with a frame `r<seed>` for each seed. */
  async addRooms(dataset: string, seeds: number[], size = SIZE) {
    for (const seed of seeds) {
      const files = await datasetFiles(`r${seed}`, renderRoom({ seed, ...size }));
      for (const { path, bytes } of files) this.write(join(dataset, path), bytes);
    }
  }

  /** As `trainTinyModel`, but test files that run in one process share one training. */
  async addTinyModel() {
    const { files, record } = await (tinyModel ??= packTinyModel());
    for (const [name, bytes] of files) this.write(name, bytes);
    return record;
  }

  /** `rooms`, with the splits `train` and `val`, and `tiny.model` trained on the first. */
  async trainTinyModel() {
    await this.addRooms('rooms', [1, 2, 3, 4, 5]);
    this.write('rooms/splits/train.txt', 'r1\nr2\nr3\n');
    this.write('rooms/splits/val.txt', 'r4\nr5\n');
    this.write('tiny.yaml', TINY_CONFIG);
    return this.json('train rooms --split train --from none --config tiny.yaml --out tiny.model --workers 1');
  }

  /** Arguments are separated by spaces. */
  run(line: string): Promise<Run> {
    return new Promise((resolve) => {
      const args = [COMMAND, ...line.split(' ').filter(Boolean)];
      execFile(process.execPath, args, { cwd: this.folder, env: this.env }, (error, stdout, stderr) =>
        resolve({ code: error ? Number(error.code) : 0, stdout, stderr }),
      );
    });
  }

  /** Leaves a command running. `whenDone` is handed its killing. */
  start(line: string, whenDone: (kill: () => void) => void) {
    const child = spawn(process.execPath, [COMMAND, ...line.split(' ')], { cwd: this.folder, env: this.env });
    whenDone(() => void child.kill('SIGKILL'));
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (output[name] += text));
    const ended: Promise<Run> = once(child, 'close').then(([code]) => ({ code, ...output }));
    return {
      ended,
      /** Waits until it has printed this. */
      says: (pattern: RegExp) =>
        until(() => pattern.exec(output.stdout + output.stderr) ?? expect.fail(`No ${pattern} in: ${output.stderr}`)),
      stop: (signal: NodeJS.Signals) => (child.kill(signal), ended),
    };
  }

  async succeed(line: string) {
    const run = await this.run(line);
    expect(run.code, run.stderr).toBe(0);
    return run;
  }

  async json(line: string) {
    return JSON.parse((await this.succeed(`${line} --json`)).stdout);
  }

  /** Expects one error that holds all the words, no result and no stack trace. */
  async refuse(line: string, code: number, ...words: string[]) {
    const run = await this.run(line);
    const errors = run.stderr.split('\n').filter((text) => text.startsWith('error: '));
    expect(errors, run.stderr).toHaveLength(1);
    for (const word of words) expect(errors[0]).toContain(word);
    expect(run).toMatchObject({ code, stdout: '', stderr: expect.not.stringMatching(/^\s+at /m) });
  }
}
