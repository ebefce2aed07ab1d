// Adds type declarations to every built package. One program serves them all: one each takes ten times as long.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';
import { listProjects, ROOT } from './set-up.js';

function exportedSources(project) {
  const { exports = {} } = JSON.parse(readFileSync(join(ROOT, project, 'package.json'), 'utf8'));
  return Object.values(exports).flatMap((entry) => (entry.types ? join(ROOT, project, entry['depthcut-source']) : []));
}

/** Sources leave out what Node's resolution needs: `.js`, and a folder's `index`. */
function completeImports(text, file) {
  return text.replaceAll(/(?<=(?:from |import\(?) ?['"])\.[^'"]*/g, (path) =>
    existsSync(join(dirname(file), `${path}.ts`)) ? `${path}.js` : `${path}/index.js`,
  );
}

const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.base.json'), ts.sys.readFile);
const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT);
const program = ts.createProgram(listProjects().flatMap(exportedSources), {
  ...options,
  noEmit: false,
  noCheck: true,
  declaration: true,
  emitDeclarationOnly: true,
});
const { diagnostics } = program.emit(undefined, (file, text) =>
  ts.sys.writeFile(join(ROOT, relative(ROOT, file).replace(/\bsrc\b/, 'dist')), completeImports(text, file)),
);
if (diagnostics.length > 0) {
  console.error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
  process.exitCode = 1;
}
