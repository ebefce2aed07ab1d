import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { run } from './shell';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

/** For steps that install or build: long enough for a busy machine with cold caches. */
export const LONG = 900_000;

/** Makes `folder` a git repository whose one commit holds this working tree. */
export async function copyCheckout(folder: string) {
  const listed = await run(ROOT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const path of listed.split('\0').filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, path), join(folder, path));
  }
  await run(folder, ['git', 'init', '--initial-branch=main']);
  writeFileSync(join(folder, '.git/config'), '[user]\nname = test\nemail = test@localhost\n', { flag: 'a' });
  await run(folder, ['git', 'add', '--all']);
  await run(folder, ['git', 'commit', '--no-gpg-sign', '--no-verify', '--message', 'Copy the working tree']);
}

/** Copies nx's cache, so that an unchanged package is not built again. Returns the variables that point nx at the copy. */
export function borrowBuildCache(folder: string) {
  if (existsSync(join(ROOT, '.nx'))) cpSync(join(ROOT, '.nx'), folder, { recursive: true });
  return { NX_CACHE_DIRECTORY: join(folder, 'cache'), NX_WORKSPACE_DATA_DIRECTORY: join(folder, 'workspace-data') };
}

/** A user's new project. */
export function createProject(folder: string) {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  return folder;
}

export function readManifest(folder: string) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}
