import { createScanner, type Node, parseTree } from 'jsonc-parser';
import { childPath } from '../../core/checks/json.js';
import { MotesError } from '../../index.js';

/** Reads JSON with comments and trailing commas. Its syntax and depth must have been checked. */
export function readJson(text: string): unknown {
  return plainValue(parseTree(text, [], { allowTrailingComma: true }) as Node, '');
}

/** Whether it opens more brackets than it closes. */
export function isCutShort(text: string): boolean {
  const scanner = createScanner(text, true);
  let depth = 0;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const first = text[scanner.getTokenOffset()];
    if (first === '{' || first === '[') depth++;
    else if (first === '}' || first === ']') depth--;
  }
  return depth > 0;
}

function plainValue({ type, value, children = [] }: Node, path: string): unknown {
  if (type === 'array') return children.map((child, index) => plainValue(child, childPath(path, index)));
  if (type !== 'object') return value;
  const result: Record<string, unknown> = Object.create(null);
  for (const [{ value: key }, child] of children.map((entry) => entry.children as Node[])) {
    const at = childPath(path, key);
    if (key in result) throw new MotesError('syntax', 'given twice. Remove one.', { path: at });
    result[key] = plainValue(child, at);
  }
  return result;
}
