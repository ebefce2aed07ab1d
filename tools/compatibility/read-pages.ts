// Takes the examples and the names out of the release's pages.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportsOf } from './test/exports';
import { packagesOf } from './test/project';

function pagesOf(checkout: string) {
  const readmes = [...packagesOf(checkout), { folder: '' }, { folder: 'tools/example-plugin' }];
  const docs = readdirSync(join(checkout, 'docs')).filter((name) => name.endsWith('.md'));
  return [...readmes.map(({ folder }) => join(folder, 'README.md')), ...docs.map((name) => join('docs', name))]
    .filter((page) => existsSync(join(checkout, page)))
    .sort()
    .map((page) => [page, readFileSync(join(checkout, page), 'utf8')]);
}

/** Every fenced block, named by its page and its place there. */
export function examplesOf(checkout: string) {
  const blocks = pagesOf(checkout).flatMap(([page, content]) =>
    [...content.matchAll(/^```(\w+)\n([^]*?)^```/gm)].map(([, language, text], index) => [
      `${page} ${index + 1}`,
      { language, text },
    ]),
  );
  return Object.fromEntries(blocks);
}

/**
 * By specifier, the exports that some page shows as code. Outside its package's README a word such as `slic` means the
 * stage, and on the command's page `calibrationError` means a key of its JSON.
 */
export function namesOf(checkout: string) {
  const pages = pagesOf(checkout).map(([page, content]) => ({
    page,
    words: (content.match(/```[^]*?```|`[^`]+`/g) ?? []).join(' ').match(/\w+/g) ?? [],
    hasDefault: /default export|^\| default \|/m.test(content) || page.includes('onnx'),
  }));
  const entries = exportsOf(checkout).map(({ specifier, folder, names }) => {
    const shows = (name, { page, words, hasDefault }) =>
      name === 'default'
        ? page.startsWith(folder) && hasDefault
        : words.includes(name) && (page.startsWith(folder) || (/[a-z][A-Z]/.test(name) && page !== 'docs/command.md'));
    return [specifier, names.filter((name) => pages.some((page) => shows(name, page))).sort()];
  });
  return Object.fromEntries(entries);
}
