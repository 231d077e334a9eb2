// Rewrites `for (start; test; next) body` as `start; if (test) do { body; next } while (test)`.
//
// V8 hoists work out of a loop only when the body is sure to run. Given a test at the top, it does the
// opposite, and rebuilds every vector constant and splat in each round, which makes kernels twice as slow.
import { ContinueStatement, DoStatement, ForOfStatement, ForStatement, Node, WhileStatement } from 'assemblyscript';

const LOOPS = [DoStatement, ForOfStatement, ForStatement, WhileStatement];

/**
 * Goes into every part of the tree, so that no kind of statement can hide a loop.
 * @param {unknown} part
 * @returns {unknown}
 */
export function invertLoops(part) {
  if (Array.isArray(part)) return part.map(invertLoops);
  if (!(part instanceof Node)) return part;
  for (const [key, child] of Object.entries(part)) Reflect.set(part, key, invertLoops(child));
  return part instanceof ForStatement ? invert(part) : part;
}

/** @param {ForStatement} loop */
function invert(loop) {
  const { initializer, condition, incrementor, body, range } = loop;
  // A `continue` would skip the `next` that has moved into the body.
  if (!condition || continues(body)) return loop;
  const round = Node.createBlockStatement(
    incrementor ? [body, Node.createExpressionStatement(incrementor)] : [body],
    range,
  );
  const inverted = Node.createIfStatement(condition, Node.createDoStatement(round, condition, range), null, range);
  return Node.createBlockStatement(initializer ? [initializer, inverted] : [inverted], range);
}

/**
 * Whether this holds a `continue` of the loop around it, rather than of a loop within it.
 * @param {unknown} part
 * @returns {boolean}
 */
function continues(part) {
  if (Array.isArray(part)) return part.some(continues);
  if (!(part instanceof Node) || LOOPS.some((loop) => part instanceof loop)) return false;
  return part instanceof ContinueStatement || Object.values(part).some(continues);
}
