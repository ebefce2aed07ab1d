import { pathToFileURL } from 'node:url';
import { requireChromium } from '@depthcut/testing/node';
import { chromium } from 'playwright-core';
import { afterAll, expect } from 'vitest';

let launched;
afterAll(async () => (await launched)?.close());

/** Opens a file with the network off. The test fails on any error in the page, and on any request for another file. */
export async function openPage(test, path: string, hash = '') {
  const options = requireChromium(test);
  const browser = await (launched ??= chromium.launch(options));
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, offline: true });
  const address = pathToFileURL(path).href;
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(address) || faults.push(request.url()));
  test.onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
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
