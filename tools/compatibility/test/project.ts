import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readManifest } from '../../release/test/checkout';
import { run } from '../../release/test/shell';

export const FIXTURES = fileURLToPath(new URL('../fixtures', import.meta.url));

export const readFixture = (name: string) => JSON.parse(readFileSync(join(FIXTURES, name), 'utf8'));

/** A checkout's packages: each manifest, with its `folder` from the root. */
export function packagesOf(checkout: string) {
  return ['packages', 'apps']
    .flatMap((group) => readdirSync(join(checkout, group)).map((name) => join(group, name)))
    .filter((folder) => existsSync(join(checkout, folder, 'package.json')))
    .map((folder) => ({ folder, ...readManifest(join(checkout, folder)) }));
}

/** A user's folder, in which a checkout's built packages and its command are installed. */
export class Project {
  readonly env;

  constructor(
    readonly folder: string,
    checkout: string,
  ) {
    this.write('package.json', '{ "type": "module" }');
    for (const { name, folder: own } of [...packagesOf(checkout), { name: 'vitest', folder: 'node_modules/vitest' }])
      this.link(join(checkout, own), `node_modules/${name}`);
    const command = `#!/bin/sh\nexec "${process.execPath}" "${join(checkout, 'apps/cli/dist/bin.js')}" "$@"\n`;
    writeFileSync(this.prepare('node_modules/.bin/depthcut'), command, { mode: 0o755 });
    this.env = {
      PATH: `${this.path('node_modules/.bin')}:${process.env.PATH}`,
      XDG_CACHE_HOME: this.path('node_modules/.cache'),
      DEPTHCUT_NO_CACHE: undefined,
    };
  }

  path(name: string) {
    return join(this.folder, name);
  }

  write(name: string, content: string | Uint8Array) {
    writeFileSync(this.prepare(name), content);
  }

  copy(fixture: string, name = fixture) {
    cpSync(join(FIXTURES, fixture), this.path(name), { recursive: true });
  }

  link(target: string, name: string) {
    symlinkSync(target, this.prepare(name));
  }

  remove(...names: string[]) {
    for (const name of names) rmSync(this.path(name));
  }

  /** When each file was written, but for hidden and installed ones. */
  times() {
    const under = (folder) =>
      readdirSync(this.path(folder), { withFileTypes: true })
        .filter(({ name }) => !/^(\.|node_modules$)/.test(name))
        .flatMap((entry) => (entry.isDirectory() ? under(join(folder, entry.name)) : join(folder, entry.name)));
    return new Map(
      under('')
        .sort()
        .map((name) => [name, statSync(this.path(name)).mtimeMs]),
    );
  }

  /** Gives the line's stdout, and rejects if it fails. */
  shell(line: string) {
    return run(this.folder, ['sh', '-c', line], this.env);
  }

  /** Runs a module, and gives the JSON that it prints last. */
  async node(code: string) {
    this.write('main.js', code);
    return JSON.parse((await this.shell('node main.js')).trim().split('\n').at(-1));
  }

  private prepare(name: string) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    return this.path(name);
  }
}
