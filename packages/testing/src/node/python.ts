import { execFileSync, spawnSync } from 'node:child_process';
import { requireOrSkip, type Skippable } from './requirements';

/**
 * For checks against Python's tools. Returns a function that runs `$DEPTHCUT_PYTHON` (by default `python3`) with some
 * arguments and gives its stdout. Skips the running test unless that Python can import all the modules.
 */
export function requirePython(test: Skippable, modules: readonly string[]): (...args: string[]) => string {
  const python = process.env.DEPTHCUT_PYTHON ?? 'python3';
  const present = spawnSync(python, ['-c', `import ${modules.join(', ')}`]).status === 0;
  const howToGet = 'install the packages in .ci/python-packages.txt, and point DEPTHCUT_PYTHON at that Python';
  requireOrSkip(test, present, `Python with ${modules.join(', ')}`, howToGet);
  return (...args) => execFileSync(python, args, { encoding: 'utf8' });
}
