import { pathToFileURL } from 'node:url';
import { requireChromium } from '@depthcut/testing/node';
import { chromium } from 'playwright-core';
import { afterAll, expect } from 'vitest';

let opened;
afterAll(async () => (await opened)?.context().browser().close());

/** Opens a file with the network off. The test fails on any error in the page, and on any request for another file. */
export async function openPage(test, path: string, hash = '') {
  const options = requireChromium(test);
  // A new tab costs a process, so the tests take turns with one.
  opened ??= chromium.launch(options).then((browser) => browser.newPage({ offline: true }));
  const page = await opened;
  const address = pathToFileURL(path).href;
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(address) || faults.push(request.url()));
  test.onTestFinished(() => {
    page.removeAllListeners();
    expect(faults).toEqual([]);
  });
  // A change of the hash alone would not load the page anew.
  if (page.url().startsWith(address)) await page.goto('about:blank');
  await page.goto(address + hash);
  await page.locator('h1').waitFor();
  return page;
}

/** How many pixels of a canvas are not clear. */
export function paintedPixels(canvas) {
  return canvas.evaluate((element) => {
    const { data } = element.getContext('2d').getImageData(0, 0, element.width, element.height);
    return data.filter((level, at) => at % 4 === 3 && level > 0).length;
  });
}

export async function dropFile(page, name: string, text: string) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], fileName));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}
