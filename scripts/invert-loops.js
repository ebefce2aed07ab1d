// V8 builds a loop's vector constants anew on every round, unless the body comes before the test for the loop's end.
// So the compiler is handed `if (test) do { … } while (test)` for each `for`, and the sources stay plain.
import ts from 'typescript';

const { factory } = ts;

function contains(node, matches) {
  return ts.forEachChild(node, (child) => matches(child) || contains(child, matches)) ?? false;
}

/** An innermost loop, with no `continue` that would skip its step. */
function canInvert(node) {
  return (
    ts.isForStatement(node) &&
    node.initializer &&
    ts.isVariableDeclarationList(node.initializer) &&
    node.condition &&
    node.incrementor &&
    !contains(node, (child) => ts.isContinueStatement(child) || ts.isIterationStatement(child, false))
  );
}

function invert({ initializer, condition, incrementor, statement }) {
  const round = factory.createBlock([statement, factory.createExpressionStatement(incrementor)], true);
  const loop = factory.createIfStatement(condition, factory.createDoStatement(round, condition));
  return factory.createBlock([factory.createVariableStatement(undefined, initializer), loop], true);
}

export function invertLoops(source) {
  const visit = (node) => (canInvert(node) ? invert(node) : ts.visitEachChild(node, visit, undefined));
  return ts.createPrinter().printFile(visit(ts.createSourceFile('kernel.ts', source, ts.ScriptTarget.Latest)));
}
