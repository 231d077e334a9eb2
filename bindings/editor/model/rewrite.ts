// Carries an edit into a file's text and leaves the rest as it was written: comments, layout and spelling.
import { type Node, parseTree } from 'jsonc-parser';
import { isObject } from '../../core/checks/json.js';
import { fold } from '../../core/checks/spelling.js';
import { print, printFile } from '../../text/print.js';
import { isSame, type JsonObject } from './json.js';

/** An entry of a list or an object, with the space and comments around it that move with it. */
interface Entry {
  readonly before: string;
  readonly body: string;
  readonly after: string;
}

const COMMENT_OR_COMMA = /\/\/[^\n]*|\/\*[\s\S]*?\*\/|,/g;
const REST_OF_LINE = /^(?:[ \t]*(?:\/\/[^\n]*|\/\*.*?\*\/))*/;

const endOf = (node: Node) => node.offset + node.length;

/** `text`, which reads as `old`, changed to read as `value`. */
export function rewrite(text: string, old: unknown, value: unknown): string {
  const root = parseTree(text, [], { allowTrailingComma: true });
  if (!root) return printFile(value);
  return text.slice(0, root.offset) + rewriteNode(text, root, old, value) + text.slice(endOf(root));
}

function rewriteNode(text: string, node: Node, old: unknown, value: unknown): string {
  const source = text.slice(node.offset, endOf(node));
  if (isSame(old, value)) return source;
  const children = node.children ?? [];
  const sameKind = Array.isArray(old) ? Array.isArray(value) : isObject(old) && isObject(value);
  if (!sameKind || children.length === 0) {
    const printed = print(value, indentAt(text, node.offset) || (node.parent ? ' ' : ''));
    const comments = sameKind && source.includes('/') ? source.slice(1, -1) : '';
    return printed[0] + comments + printed.slice(1);
  }

  const edges = [node.offset + 1, ...children.map(endOf)];
  const gaps = edges.map((start, i) =>
    text.slice(start, children[i]?.offset ?? endOf(node) - 1).replace(COMMENT_OR_COMMA, (it) => (it === ',' ? '' : it)),
  );
  const remarks = gaps.map((gap) => REST_OF_LINE.exec(gap)?.[0] ?? '');
  const leads = gaps.map((gap, i) => gap.slice(remarks[i].length));
  const last = children.length - 1;
  const indent = indentAt(text, children[last].offset);
  const isMultiline = gaps.some((gap) => gap.includes('\n'));
  const kept = (i: number, body: string): Entry => ({ before: leads[i], body, after: remarks[i + 1] });
  const added = (body: string): Entry => ({ before: isMultiline ? `\n${indent}` : ' ', body, after: '' });

  const entries = Array.isArray(old)
    ? matchItems(old, value as unknown[]).map((from, i) => {
        const item = (value as unknown[])[i];
        return from < 0
          ? added(print(item, indent || ' '))
          : kept(from, rewriteNode(text, children[from], old[from], item));
      })
    : Object.entries(value as JsonObject).map(([key, entry]) => {
        const from = Object.hasOwn(old as JsonObject, key) ? findProperty(children, key) : -1;
        if (from < 0) return added(`${JSON.stringify(key)}: ${print(entry, indent || ' ')}`);
        const written = (children[from].children as Node[])[1];
        const name = text.slice(children[from].offset, written.offset);
        return kept(from, name + rewriteNode(text, written, (old as JsonObject)[key], entry));
      });

  const body = entries.map(({ before, body, after }, i) => {
    // Spacing within a line belongs to the place, not to the entry.
    const space = /^ *$/.test(before) ? (i === 0 && /^\s*$/.test(leads[0]) ? leads[0] : ' ') : before;
    return `${space}${body}${i < entries.length - 1 ? ',' : ''}${after}`;
  });
  const joined = joinSafely(
    [source[0] + remarks[0], ...body, leads[last + 1] + source.at(-1)],
    [remarks[0], ...entries.map(({ after }) => after)],
    indent,
  );
  const hasOutgrownItsLine =
    !isMultiline && joined.length > source.length && (joined.length > 100 || joined.includes('\n'));
  const mayReprint = !remarks.some(Boolean) && entries.length !== children.length && !/\/[/*]|\d{16}/.test(source);
  return mayReprint && (hasOutgrownItsLine || entries.length === 0)
    ? print(value, indentAt(text, node.offset))
    : joined;
}

/** Whatever follows a line comment must start a new line. */
function joinSafely(parts: readonly string[], remarks: readonly string[], indent: string): string {
  return parts
    .map((part, i) =>
      remarks[i - 1]?.includes('//') && !/^[ \t]*\n/.test(part) ? `\n${indent}${part.trimStart()}` : part,
    )
    .join('');
}

/** For each new item, the old one that it is or was made from, or -1. */
function matchItems(old: readonly unknown[], items: readonly unknown[]): number[] {
  const free = new Set(old.keys());
  const take = (index: number) => (free.delete(index) ? index : -1);
  const origins = items.map((item, i) => (item === old[i] ? take(i) : -1));
  const find = (test: (index: number) => boolean) => take([...free].find(test) ?? -1);
  return origins
    .map((from, i) => (from < 0 ? find((index) => isSame(old[index], items[i])) : from))
    .map((from) => (from < 0 ? find(() => true) : from));
}

/** The reader takes keys in any letter case, so the text may spell one differently. */
function findProperty(properties: readonly Node[], key: string): number {
  const written = properties.map((property) => property.children?.[0].value as string);
  return written.includes(key) ? written.lastIndexOf(key) : written.findIndex((name) => fold(name) === fold(key));
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}
