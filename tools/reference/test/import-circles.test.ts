import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const RELATIVE_IMPORT = /(?:from |import\()'(\.[^']*)'/g;

function sourceFiles() {
  const packages = ['packages', 'apps'].flatMap((group) =>
    readdirSync(join(ROOT, group)).map((name) => join(ROOT, group, name)),
  );
  const folders = packages.flatMap((folder) => [join(folder, 'src'), join(folder, 'assembly')]).filter(existsSync);
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => /\.tsx?$/.test(path));
}

function importsOf(file) {
  return [...readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT)].flatMap(([, specifier]) =>
    ['.ts', '.tsx', '/index.ts'].map((ending) => join(dirname(file), specifier + ending)).filter(existsSync),
  );
}

// Circles between packages are for nx's module-boundary rule to find.
test('no source files import each other in a circle, not even for types', () => {
  const cleared = new Set();
  const circles = [];
  const visit = (file, trail) => {
    if (trail.includes(file)) circles.push(trail.slice(trail.indexOf(file)).map((path) => relative(ROOT, path)));
    else if (!cleared.has(file)) for (const next of importsOf(file)) visit(next, [...trail, file]);
    cleared.add(file);
  };
  for (const file of sourceFiles()) visit(file, []);

  expect(cleared.size).toBeGreaterThan(300);
  expect(circles).toEqual([]);
});
