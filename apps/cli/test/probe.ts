import { existsSync } from 'node:fs';
import { expect } from 'vitest';
import { until, type Workspace } from './workspace';

/** A superpixelizer that logs each frame that it is run on, and can be made to stop or fail at one. */
const PLUGIN = `
import { appendFileSync, existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { BANDS } from './bands.mjs';

export default ({ z, defineStage }) => ({
  name: 'probe',
  apiVersion: 1,
  stages: [
    defineStage({
      kind: 'superpixelizer',
      id: 'probe',
      version: 1,
      description: 'Level bands.',
      needs: ['frame'],
      options: z.object({ name: z.string(), holdAt: z.int().default(0), throwAt: z.int().default(0), exitAt: z.int().default(0) }),
      create: ({ name, holdAt, throwAt, exitAt }) => async ({ frame: { width, height } }) => {
        appendFileSync(name + '.log', width + '\\n');
        while (width === holdAt && !existsSync(name + '-released')) await setTimeout(20);
        if (width === throwAt) throw new Error('it cannot do this one');
        if (width === exitAt) process.exit(3);
        const labels = new Int32Array(width * height).map((_, pixel) => (BANDS * Math.floor(pixel / width)) / height);
        return { width, height, count: BANDS, labels };
      },
    }),
  ],
});`;

/** The frames of the dataset `strips`. Each is named by its width, by which the plugin knows it. */
export const STRIPS = Array.from({ length: 12 }, (_, index) => 20 + index);

export function stripImage(width: number) {
  return Buffer.concat([Buffer.from(`P6\n${width} 12\n255\n`), Buffer.alloc(3 * width * 12, width)]);
}

export function addStrips(space: Workspace) {
  for (const width of STRIPS) space.write(`strips/color/${width}.ppm`, stripImage(width));
}

/** One test's own copy of the plugin, with its config, log and output folder. */
export class Probe {
  readonly config: string;
  readonly command: string;

  constructor(
    private readonly space: Workspace,
    readonly name: string,
    options = {},
  ) {
    this.config = `${name}-setup/config.json`;
    space.write(`${name}-setup/probe.mjs`, PLUGIN);
    space.write(
      this.config,
      JSON.stringify({ plugins: ['./probe.mjs'], superpixels: { use: 'probe', name, ...options } }),
    );
    this.setBands(3);
    this.command = `superpixels strips --config ${this.config} --export superpixels --out ${name}`;
  }

  /** Edits a module that the plugin imports. */
  setBands(count: number) {
    this.space.write(`${this.name}-setup/bands.mjs`, `export const BANDS = ${count};`);
  }

  /** The frames that it was run on, sorted, with repeats. */
  calls() {
    const log = `${this.name}.log`;
    return existsSync(this.space.path(log)) ? String(this.space.read(log)).trim().split('\n').map(Number).sort() : [];
  }

  reaches(width: number) {
    return until(() => expect(this.calls()).toContain(width));
  }

  release() {
    this.space.write(`${this.name}-released`, '');
  }

  /** Expects these frames, once each and in order, in the record and as files. */
  expectWritten(widths = STRIPS, bands = 3) {
    const { frames } = this.space.readJson(`${this.name}/run.json`);
    expect(frames.map(({ name, superpixels }) => [Number(name), superpixels])).toEqual(
      widths.map((width) => [width, bands]),
    );
    expect(this.space.list(`${this.name}/superpixels`)).toEqual(widths.map((width) => `${width}.png`));
  }
}
