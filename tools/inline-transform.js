// Inlines each constant, and each function whose doc comment has an `@inline` tag. AssemblyScript's own
// spelling, a decorator on a function, is not TypeScript, so no linter or formatter could read it.
import {
  ClassDeclaration,
  CommonFlags,
  FunctionDeclaration,
  NamespaceDeclaration,
  Node,
  VariableDeclaration,
  VariableStatement,
} from 'assemblyscript';
import ts from 'typescript';

/** @param {import('assemblyscript').Source} source */
export function inlineTagged(source) {
  const tagged = taggedNames(source.text);
  for (const node of source.statements.flatMap(declarationsIn)) {
    if (node instanceof VariableDeclaration && node.is(CommonFlags.Const)) inline(node);
    if (node instanceof FunctionDeclaration && tagged.has(node.name.range.end)) inline(node);
  }
}

/** @type {(node: Node) => Node[]} */
function declarationsIn(node) {
  if (node instanceof ClassDeclaration || node instanceof NamespaceDeclaration)
    return node.members.flatMap(declarationsIn);
  return node instanceof VariableStatement ? node.declarations : [node];
}

/**
 * Where the name of each tagged function ends. AssemblyScript's tree drops comments, so TypeScript's is asked.
 * @param {string} text
 */
function taggedNames(text) {
  /** @type {Set<number>} */
  const ends = new Set();
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (ts.isFunctionLike(node) && node.name && ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'inline'))
      ends.add(node.name.end);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile('kernel.ts', text, ts.ScriptTarget.Latest, true));
  return ends;
}

/** @param {import('assemblyscript').DeclarationStatement} node */
function inline(node) {
  const decorator = Node.createDecorator(Node.createIdentifierExpression('inline', node.range), null, node.range);
  node.decorators = [...(node.decorators ?? []), decorator];
}
