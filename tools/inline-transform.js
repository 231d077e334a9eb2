// Inlines each constant, and each function whose doc comment has an `@inline` tag. AssemblyScript's own
// spelling, a decorator on a function, is not TypeScript, so no linter or formatter could read it.
import { CommonFlags, Node, NodeKind, SourceKind } from 'assemblyscript';

const TAGGED = /@inline\s*\*\/\s*$/;

export default class InlineTagged {
  afterParse(parser) {
    for (const source of parser.sources) {
      if (source.sourceKind > SourceKind.UserEntry) continue;
      const nodes = source.statements.flatMap((statement) => statement.members ?? statement.declarations ?? statement);
      for (const node of nodes) if (shouldInline(node, source.text)) inline(node);
    }
  }
}

function shouldInline(node, text) {
  if (node.kind === NodeKind.VariableDeclaration) return node.is(CommonFlags.Const);
  if (node.kind !== NodeKind.FunctionDeclaration && node.kind !== NodeKind.MethodDeclaration) return false;
  return TAGGED.test(text.slice(0, text.lastIndexOf('\n', node.name.range.start)));
}

function inline(node) {
  const decorator = Node.createDecorator(Node.createIdentifierExpression('inline', node.range), null, node.range);
  node.decorators = [...(node.decorators ?? []), decorator];
}
