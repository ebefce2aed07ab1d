import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { hashOf } from '@depthcut/engine/internal';
import { hashBytes } from '@depthcut/io/internal/node';
import { findPackage, readManifest } from './packages';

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
    for (const name of Object.keys(readManifest(folder).dependencies ?? {})) {
      const found = findPackage(name, join(folder, 'package.json'));
      if (found && name.startsWith('@depthcut/')) packages.add(found);
      else if (found) libraries.push(`${name}@${readManifest(found).version}`);
    }
  }
  return { code: hashOf(code.sort()), platform: hashOf(process.version, process.arch, libraries.sort()) };
}
