import { join } from 'node:path';
import ts from 'typescript';
import { packagesOf } from './project';

/** Each specifier of a checkout, with the values and types that its source exports. */
export function exportsOf(checkout: string) {
  const entries = packagesOf(checkout).flatMap(({ name, folder, exports }) =>
    Object.entries(exports).flatMap(([path, { types, 'depthcut-source': source }]) =>
      types ? { specifier: name + path.slice(1), folder, file: join(checkout, folder, source.default ?? source) } : [],
    ),
  );
  const options = { module: ts.ModuleKind.Preserve, customConditions: ['depthcut-source'], noLib: true, types: [] };
  const program = ts.createProgram(
    entries.map(({ file }) => file),
    options,
  );
  const checker = program.getTypeChecker();
  return entries.map(({ file, ...entry }) => {
    const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
    return { ...entry, names: symbols.map(({ name }) => name) };
  });
}
