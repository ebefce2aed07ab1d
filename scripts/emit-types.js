// Adds type declarations to every built package. One program serves them all: one each takes ten times as long.
import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';
import { createProgram, entryPoints } from './entry-points.js';
import { ROOT } from './set-up.js';

/** Sources leave out what Node's resolution needs: `.js`, and a folder's `index`. */
function completeImports(text, file) {
  return text.replaceAll(/(?<=(?:from |import\(?) ?['"])\.[^'"]*/g, (path) =>
    existsSync(join(dirname(file), `${path}.ts`)) ? `${path}.js` : `${path}/index.js`,
  );
}

const program = createProgram(
  entryPoints().flatMap(({ sources }) => sources),
  {
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
  },
);
const { diagnostics } = program.emit(undefined, (file, text) =>
  ts.sys.writeFile(join(ROOT, relative(ROOT, file).replace(/\bsrc\b/, 'dist')), completeImports(text, file)),
);
if (diagnostics.length > 0) {
  console.error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(program.getCompilerOptions())));
  process.exitCode = 1;
}
