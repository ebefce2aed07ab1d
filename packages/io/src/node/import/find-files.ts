import { isAbsolute, posix, resolve, sep } from 'node:path';
import { InputError } from '@depthcut/core';

/** What cameras, annotation tools and file managers put beside images. */
const SIDE_FILES = /(\.(json|txt|xml|ya?ml|db|ini)|metadata[^/]*\.csv)$/i;

/** The images that a pattern matches, with forward slashes, in the order of the numbers in their names. */
export async function findFiles(pattern: string, folder = '.'): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  // A backslash is an escape or Windows' slash, and brackets are often just part of a name.
  const slashed = pattern.replaceAll('\\', '/');
  for (const reading of new Set([pattern, slashed, slashed.replace(/[()[\]]/g, '\\$&')])) {
    const absolute = isAbsolute(reading);
    const found = await glob(reading, { cwd: resolve(folder), caseSensitiveMatch: false, absolute });
    const images = found.filter((path) => !SIDE_FILES.test(path));
    if (images.length === 0) continue;
    return images
      .map((path) => (absolute ? path : posix.join(folder.replaceAll(sep, '/'), path)))
      .sort(new Intl.Collator('en', { numeric: true }).compare);
  }
  throw new InputError(`No file matches "${pattern}" and is an image${folder === '.' ? '' : `, in ${folder}`}.`);
}
