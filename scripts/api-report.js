// Writes docs/api.md. With --check, it fails if that is out of date, so that no change to the public API goes unseen.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { createProgram, entryPoints } from './entry-points.js';
import { ROOT } from './set-up.js';

const PAGE = join(ROOT, 'docs/api.md');
const MOST_NAMES = 249;

const entries = entryPoints().filter(({ specifier }) => !specifier.includes('/internal'));
const program = createProgram(entries.map(({ sources }) => sources[0]));
const checker = program.getTypeChecker();

const isHidden = ({ valueDeclaration: declaration }) =>
  declaration && ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier;

function describe(exported) {
  const { name } = exported;
  if (name === 'default') return 'default: PluginFactory';
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  if (symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface)) {
    const members = checker.getDeclaredTypeOfSymbol(symbol).getProperties();
    const names = members.filter((member) => !isHidden(member)).map((member) => member.name);
    return `${symbol.flags & ts.SymbolFlags.Class ? 'class' : 'interface'} ${name} { ${names.sort().join(', ')} }`;
  }
  const type = checker.getTypeOfSymbol(symbol);
  const [call] = type.getCallSignatures();
  if (!call) return `const ${name}`;
  return `function ${name}${checker.signatureToString(call)}`;
}

let count = 0;
const sections = entries.map(({ specifier, sources }) => {
  const names = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(sources[0])));
  count += names.length;
  const lines = names.sort((first, second) => (first.name < second.name ? -1 : 1)).map(describe);
  return `## ${specifier}\n\n\`\`\`\n${lines.join('\n')}\n\`\`\`\n`;
});
const page = [
  `# The public API\n\nAll ${count} names that the packages export, beside \`/internal\`. \`npm run api\` writes this page.\n`,
  ...sections.sort(),
].join('\n');

if (!process.argv.includes('--check')) writeFileSync(PAGE, page);
if (readFileSync(PAGE, 'utf8') !== page)
  throw new Error('The public API has changed. If that is meant, run "npm run api".');
if (count > MOST_NAMES)
  throw new Error(`There are ${count} public names. Put those that users do not need in /internal.`);
