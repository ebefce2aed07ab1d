// Usage: npm run bench -- SUITE [its arguments]. Each suite is a folder here whose index runs when it is imported.
import { readdirSync } from 'node:fs';

const suites = readdirSync(import.meta.dirname, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

const [suite] = process.argv.splice(2, 1);
if (suites.includes(suite)) await import(`./${suite}/index.ts`);
else {
  console.error(`Name one suite: ${suites.join(', ')}.`);
  process.exitCode = 2;
}
