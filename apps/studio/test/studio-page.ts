import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { decodeIds } from '@depthcut/io';
import { unzipSync } from 'fflate';
import type { Page } from 'playwright-core';

const COMMAND = fileURLToPath(new URL('../../cli/dist/bin.js', import.meta.url));

/** Runs the built `depthcut studio` until `stop`. */
export async function serve(folder: string, line: string) {
  const args = [COMMAND, 'studio', '--json', ...line.split(' ')];
  const server = spawn(process.execPath, args, { cwd: folder, stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(server, 'exit');
  const [printed] = await Promise.race([once(server.stdout, 'data'), ended]);
  const stop = async () => {
    server.kill('SIGKILL');
    await ended;
  };
  return { url: JSON.parse(String(printed)).url as string, stop };
}

export async function idsOf(bytes: Uint8Array) {
  return (await decodeIds({ name: 'ids', bytes })).ids;
}

/** The studio, worked as a user works it. */
export class StudioPage {
  constructor(readonly page: Page) {}

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Until the frame and what is drawn on it are there. */
  async settle(frame?: string) {
    await this.page
      .locator(frame ? `.pane[data-frame="${frame}"]` : '.pane')
      .first()
      .waitFor();
    await this.page.waitForFunction(() => !document.querySelector('[aria-busy=true], .busy'));
  }

  async saved() {
    await this.page.getByText(/^\s*Saved (in|to)/).waitFor();
  }

  async showFrame(name: string) {
    await this.button(name).click();
    await this.settle(name);
  }

  async press(key: string) {
    await this.page.keyboard.press(key);
    await this.settle();
  }

  async fill(label: string, text: string) {
    await this.page.getByLabel(label, { exact: true }).fill(text);
    await this.page.keyboard.press('Enter');
  }

  /** Moves the mouse to the middle of a frame pixel. */
  async point(pixel: number) {
    const photo = this.page.locator('.frame canvas').first();
    const { x, y } = await photo.evaluate((canvas: HTMLCanvasElement, at) => {
      const { left, top, width } = canvas.getBoundingClientRect();
      const scale = width / canvas.width;
      return { x: left + ((at % canvas.width) + 0.5) * scale, y: top + (Math.floor(at / canvas.width) + 0.5) * scale };
    }, pixel);
    await this.page.mouse.move(x, y);
  }

  async click(pixel: number) {
    await this.point(pixel);
    await this.page.getByText(/size \d+ of \d+/).waitFor();
    await this.page.mouse.down();
    await this.page.mouse.up();
  }

  async drag(from: number, to: number) {
    await this.point(from);
    await this.page.mouse.down();
    await this.point(to);
    await this.page.mouse.up();
  }

  /** Drags files in from the desktop. */
  async drop(...files: string[]) {
    await this.page.getByLabel('Dataset', { exact: true }).waitFor();
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await session.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data });
  }

  async download(what: 'Config' | 'Model' | 'Dataset') {
    await this.button('Export').click();
    const [download] = await Promise.all([
      this.page.waitForEvent('download'),
      this.button(new RegExp(`^${what} `)).click(),
    ]);
    return readFileSync(await download.path());
  }

  /** The exported dataset's files, by their paths within its folder. */
  async dataset() {
    const files = Object.entries(unzipSync(await this.download('Dataset')));
    return Object.fromEntries(files.map(([path, bytes]) => [path.slice(path.indexOf('/') + 1), bytes]));
  }
}
