import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { hashOf } from '@depthcut/engine/internal';
import { hashBytes } from '@depthcut/io/internal/node';

/** Which depthcut this is. A stage's version is not enough, since code also changes between versions. */
export interface Build {
  /** A hash of the code of this package and of every depthcut package beneath it. */
  readonly code: string;
  /** A hash of what that code runs on: Node, the processor's family, and the versions of its libraries. */
  readonly platform: string;
}

const CODE_FILE = /(?<!\.d)\.[jt]s$/;

export function hashFile(path: string): string {
  return hashBytes(readFileSync(path));
}

let build: Build | undefined;

/** Read once a thread, as the code itself is. */
export function thisBuild(): Build {
  // `dist`, or `src` when running from the sources.
  const codeFolder = fileURLToPath(new URL('..', import.meta.resolve('#worker')));
  return (build ??= readBuild(dirname(codeFolder), basename(codeFolder)));
}

export function readBuild(root: string, codeFolder: string): Build {
  const [code, libraries]: string[][] = [[], []];
  const packages = new Set([root]);
  for (const folder of packages) {
    const names = readdirSync(join(folder, codeFolder), { recursive: true, encoding: 'utf8' });
    code.push(...names.filter((name) => CODE_FILE.test(name)).map((name) => hashFile(join(folder, codeFolder, name))));
    const { dependencies, optionalDependencies } = readManifest(folder);
    for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
      const found = findPackage(name, join(folder, 'package.json'));
      if (found && name.startsWith('@depthcut/')) packages.add(found);
      else if (found) libraries.push(`${name}@${readManifest(found).version}`);
    }
  }
  return { code: hashOf(code.sort()), platform: hashOf(process.version, process.arch, libraries.sort()) };
}

/** The folder of the package that `file` means by `name`, if it is installed. */
function findPackage(name: string, file: string): string | undefined {
  const places = createRequire(file).resolve.paths(name) ?? [];
  const folder = places.map((place) => join(place, name)).find((path) => existsSync(join(path, 'package.json')));
  return folder && realpathSync(folder);
}

function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;
}

interface Manifest {
  readonly version: string;
  readonly optionalDependencies?: Readonly<Record<string, string>>;
  readonly dependencies?: Readonly<Record<string, string>>;
}
