// Compiles the current package's `assembly/index.ts` to `src/generated/kernels.ts`: inlined bytes and typed exports.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { invertLoops } from './invert-loops.js';

const FLAGS = [
  '-O3',
  '--noAssert',
  '--runtime',
  'stub',
  '--enable',
  'simd',
  '--use',
  'abort=',
  '--disableWarning',
  '112',
];
const SHARED_MEMORY_FLAGS = ['--importMemory', '--noExportMemory'];
const OUTPUT_FLAGS = ['--outFile', 'kernels.wasm', '--textFile', 'kernels.wat', '--bindings', 'raw'];

/** tsc and eslint reject a decorator on a function, so sources write `// @inline`, and it is uncommented here. */
function readSource(path) {
  return existsSync(path) ? invertLoops(readFileSync(path, 'utf8')).replaceAll(/^\/\/ @inline$/gm, '@inline') : null;
}

const outputs = new Map();
const { error } = await asc.main(['assembly/index.ts', ...FLAGS, ...SHARED_MEMORY_FLAGS, ...OUTPUT_FLAGS], {
  stderr: process.stderr,
  readFile: readSource,
  writeFile: (name, contents) => void outputs.set(name, contents),
});
if (error) process.exit(1);

// Every module works in the same memory, so static data in one would be overwritten by another's.
if (/^\s*\(data /m.test(outputs.get('kernels.wat'))) {
  throw new Error('Kernels may hold no static data: avoid strings, arrays, `new` and table-driven Math functions.');
}

const signatures = [...outputs.get('kernels.d.ts').matchAll(/^ +export function (.+)$/gm)];
const bytes = Buffer.from(outputs.get('kernels.wasm'));

mkdirSync('src/generated', { recursive: true });
writeFileSync(
  'src/generated/kernels.ts',
  [
    'export interface Kernels {',
    ...signatures.map(([, signature]) => `  ${signature}`),
    '}',
    `export const KERNEL_BYTES: string = '${bytes.toString('base64')}';`,
    '',
  ].join('\n'),
);
