// The built page in Chromium, worked by its keys.
import type { FrameReference } from '@depthcut/io/internal/node';
import { startStudio } from '@depthcut/studio';
import { findChromium, HOW_TO_GET_CHROMIUM } from '@depthcut/testing/internal/node';
import { chromium, type Browser, type Page } from 'playwright-core';
import type { Side } from '../turns';

export function launchChromium(): Promise<Browser> {
  const options = findChromium();
  if (!options) throw new Error(`There is no Chromium: ${HOW_TO_GET_CHROMIUM}.`);
  return chromium.launch(options);
}

export async function inStudio<Result>(
  browser: Browser,
  dataset: string,
  work: (page: Page) => Promise<Result>,
): Promise<Result> {
  const studio = await startStudio({ dataset, port: 0 });
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  try {
    page.setDefaultTimeout(0);
    await page.goto(studio.url);
    await page.locator('.pane[aria-busy=false]').waitFor();
    return await work(page);
  } finally {
    await page.close();
    await studio.close();
  }
}

/** Milliseconds from a key until an element appears, by the page's own clock. */
export function timeKey(page: Page, key: string, selector: string): Promise<number> {
  return page.evaluate(
    ([pressed, awaited]) =>
      new Promise<number>((resolve) => {
        const start = performance.now();
        new MutationObserver((_, observer) => {
          if (!document.querySelector(awaited)) return;
          observer.disconnect();
          resolve(performance.now() - start);
        }).observe(document.body, { subtree: true, childList: true, attributes: true });
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key: pressed, bubbles: true }));
      }),
    [key, selector],
  );
}

/** The time of each frame after the first, from the arrow key until its labels are drawn. */
export async function stepThrough(page: Page, frames: readonly FrameReference[], side?: Side): Promise<number[]> {
  const times: number[] = [];
  for (const { name } of frames.slice(1)) {
    const step = (): Promise<number> => timeKey(page, 'ArrowRight', `.pane[data-frame="${name}"][aria-busy=false]`);
    times.push(await (side?.hold(step) ?? step()));
  }
  return times;
}
