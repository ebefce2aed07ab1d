import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { requireOrSkip, type Skippable } from './requirements';

/** What Playwright's `chromium.launch` takes. */
export interface ChromiumOptions {
  readonly executablePath: string;
  readonly args: string[];
}

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** No calls home. WebGL runs on an emulated GPU, and all else draws faster without one. */
const FLAGS = [
  '--disable-quic',
  '--disable-background-networking',
  '--use-angle=swiftshader',
  '--disable-gpu-compositing',
  '--disable-accelerated-2d-canvas',
];

export const HOW_TO_GET_CHROMIUM = 'install it (apt install chromium), or point DEPTHCUT_CHROMIUM at one';

/** `$DEPTHCUT_CHROMIUM`, or else the Chromium on the path. */
export function findChromium(): ChromiumOptions | undefined {
  const { DEPTHCUT_CHROMIUM: chosen, PATH: folders = '' } = process.env;
  const onPath = NAMES.flatMap((name) => folders.split(delimiter).map((folder) => join(folder, name)));
  const executablePath = (chosen ? [chosen] : onPath).find((path) => existsSync(path));
  return executablePath === undefined ? undefined : { executablePath, args: FLAGS };
}

/** Options for Playwright's `chromium.launch`. Skips the running test if there is no Chromium. */
export function requireChromium(test: Skippable): ChromiumOptions {
  const found = findChromium();
  requireOrSkip(test, found !== undefined, 'Chromium', HOW_TO_GET_CHROMIUM);
  return found as ChromiumOptions;
}
