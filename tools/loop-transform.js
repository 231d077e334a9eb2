// Rewrites `for (start; test; next) body` as `start; if (test) do { body; next } while (test)`.
//
// V8 hoists work out of a loop only when the body is sure to run. Given a test at the top, it does the
// opposite, and rebuilds every vector constant and splat in each round, which makes kernels twice as slow.
import { Node, NodeKind, SourceKind } from 'assemblyscript';

/** Where statements hold other statements. */
const CHILDREN = ['statements', 'members', 'body', 'ifTrue', 'ifFalse'];

export default class InvertLoops {
  afterParse(parser) {
    for (const source of parser.sources) if (source.sourceKind <= SourceKind.UserEntry) rewrite(source);
  }
}

function rewrite(node) {
  for (const key of CHILDREN) {
    if (node[key]) node[key] = Array.isArray(node[key]) ? node[key].map(rewrite) : rewrite(node[key]);
  }
  // A `continue` would skip the `next` that has moved into the body.
  if (node.kind !== NodeKind.For || !node.condition || /\bcontinue\b/.test(node.range.toString())) return node;
  const { initializer, condition, incrementor, body, range } = node;
  const round = Node.createBlockStatement(
    incrementor ? [body, Node.createExpressionStatement(incrementor)] : [body],
    range,
  );
  const loop = Node.createIfStatement(condition, Node.createDoStatement(round, condition, range), null, range);
  return Node.createBlockStatement(initializer ? [initializer, loop] : [loop], range);
}
