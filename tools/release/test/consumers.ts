// Builds and runs the programs in consumers/, in a user's project.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { requireChromium } from '@depthcut/testing/node';
import { chromium } from 'playwright-core';
import { preview } from 'vite';
import { expect } from 'vitest';
import { ROOT } from './checkout';
import { expectRoomLabels, writeRoom } from './room';
import { run } from './shell';

export const CONSUMERS = join(ROOT, 'tools/release/test/consumers');

/** The packages' declarations are checked too, and the project has no types of Node's. */
const TSC = [join(ROOT, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', '--target', 'es2023'];

/** Gives the JSON that the program prints. */
export async function runTypeScript(project: string, name: string) {
  cpSync(join(CONSUMERS, `${name}.ts`), join(project, `${name}.ts`));
  await run(project, [...TSC, `${name}.ts`]);
  return JSON.parse(await run(project, ['node', `${name}.js`]));
}

export async function expectLibraryWorks(project: string) {
  await writeRoom(project);
  const { labels, accuracy, overlap } = await runTypeScript(project, 'entry');
  expectRoomLabels(labels);
  expect(accuracy).toBeGreaterThan(0.8);
  expect(overlap).toBeGreaterThan(0.5);
}

/** Builds the project with Vite and no config, and gives the JSON that its page prints in Chromium. */
export async function runInBrowser(project: string, context) {
  const browser = await chromium.launch(requireChromium(context));
  context.onTestFinished(() => browser.close());
  await run(project, ['vite', 'build']);
  const server = await preview({ root: project, logLevel: 'silent', preview: { host: '127.0.0.1', port: 0 } });
  context.onTestFinished(() => server.close());
  const page = await browser.newPage();
  const printed = new Promise<string>((resolve, reject) => {
    page.on('console', (message) => message.type() === 'log' && resolve(message.text())).on('pageerror', reject);
  });
  const [text] = await Promise.all([printed, page.goto(server.resolvedUrls.local[0])]);
  return JSON.parse(text);
}
