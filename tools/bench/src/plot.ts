import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { ROOT } from './places';

export function writePlot(name: string, options: Plot.PlotOptions): void {
  const svg = Plot.plot({ document: parseHTML('<html></html>').document, ...options });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  svg.setAttribute('style', 'background: white; color: black');
  mkdirSync(join(ROOT, 'docs/images'), { recursive: true });
  writeFileSync(join(ROOT, 'docs/images', name), `${svg.outerHTML}\n`);
}
