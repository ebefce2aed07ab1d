import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { checkOutputs, outputsAreCurrent, removeAbandoned, writeOutputs, writeUserFiles } from '../src/node/internal';
import { writeFolder } from './fixtures';

const output = (path, text) => ({ path, bytes: Buffer.from(text) });
const read = (path) => readFileSync(path, 'utf8');

test('a run replaces its own files, and knows which are current', async () => {
  const at = await writeFolder();
  const out = { folder: at() };
  writeOutputs(out, [output('labels/a.png', 'one')], 'first key');
  writeOutputs(out, [output('labels/a.png', 'two')], 'second key');
  expect(read(at('labels/a.png'))).toBe('two');
  expect(['first key', 'second key'].map((key) => outputsAreCurrent(out, ['labels/a.png'], key))).toEqual([
    false,
    true,
  ]);
  expect(outputsAreCurrent(out, ['labels/a.png', 'overlays/a.jpg'], 'second key')).toBe(false);
});

test("a user's labels are kept, and nothing else of that frame is written", async () => {
  const at = await writeFolder({ 'labels/a.png': 'mine' });
  const files = [output('overlays/a.jpg', 'new'), output('labels/a.png', 'new')];
  expect(() => checkOutputs({ folder: at() }, ['labels/a.png'])).toThrow(
    /a.png: was not written by depthcut.*--overwrite/,
  );
  expect(() => writeOutputs({ folder: at() }, files)).toThrow('was not written by depthcut');
  expect([read(at('labels/a.png')), existsSync(at('overlays'))]).toEqual(['mine', false]);
  writeOutputs({ folder: at(), overwrite: true }, files);
  expect(read(at('labels/a.png'))).toBe('new');
});

test('a corrected result is kept', async () => {
  const out = { folder: (await writeFolder())() };
  writeOutputs(out, [output('a.png', 'guess')], 'key');
  writeFileSync(`${out.folder}/a.png`, 'corrected');
  expect(outputsAreCurrent(out, ['a.png'], 'key')).toBe(false);
  expect(() => writeOutputs(out, [output('a.png', 'guess')])).toThrow('was changed after depthcut wrote it');
});

test("an imported file stays the user's, even after a run gave the same bytes", async () => {
  const out = { folder: (await writeFolder())() };
  writeUserFiles(out, [output('a.png', 'truth')]);
  writeOutputs(out, [output('a.png', 'truth')]);
  expect(() => writeOutputs(out, [output('a.png', 'guess')])).toThrow('was not written by depthcut');
  expect(() => writeUserFiles(out, [output('a.png', 'other')])).toThrow('is already there');
});

test('a folder that cannot be written is named', async () => {
  const at = await writeFolder({ taken: 'a file' });
  expect(() => writeOutputs({ folder: at('taken') }, [output('labels/a.png', 'x')])).toThrow('is a file, not a folder');
});

test('only old temporary files are cleared away', async () => {
  const at = await writeFolder({ '.depthcut/partial/old': '', '.depthcut/partial/new': '' });
  utimesSync(at('.depthcut/partial/old'), 0, 0);
  removeAbandoned({ folder: at() });
  expect(readdirSync(at('.depthcut/partial'))).toEqual(['new']);
});

test('writers that are killed leave whole files, which the next run may replace', { timeout: 60_000 }, async () => {
  const at = await writeFolder();
  const writeForever = `
    const { writeOutputs } = await import(${JSON.stringify(new URL('../src/node/output-folder.ts', import.meta.url))});
    const [folder, path] = process.argv.slice(1);
    for (let round = 0; ; round++) {
      writeOutputs({ folder }, [{ path, bytes: new Uint8Array(200_000).fill(round) }]);
      if (round === 0) console.log('started');
    }`;
  const paths = ['labels/a.png', 'labels/b.png', 'labels/c.png'];
  const node = ['--import', 'tsx', '--conditions', 'depthcut-source', '--input-type', 'module', '--eval', writeForever];
  const writers = paths.map((path) =>
    spawn(process.execPath, [...node, at(), path], { stdio: ['ignore', 'pipe', 'inherit'] }),
  );
  onTestFinished(() => writers.forEach((writer) => writer.kill('SIGKILL')));
  await Promise.all(writers.map((writer) => once(writer.stdout, 'data')));
  for (const writer of writers) {
    await setTimeout(7);
    writer.kill('SIGKILL');
    expect(await once(writer, 'exit')).toEqual([null, 'SIGKILL']);
  }
  expect(readdirSync(at('labels'))).toHaveLength(3);
  for (const path of paths) {
    const bytes = readFileSync(at(path));
    expect(bytes.equals(Buffer.alloc(200_000, bytes[0]))).toBe(true);
    writeOutputs({ folder: at() }, [output(path, 'again')]);
  }
});
