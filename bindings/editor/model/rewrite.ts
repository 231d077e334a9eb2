// Carries an edit into a file's text and leaves the rest as it was written: comments, layout and spelling.
import { type Node, parseTree } from 'jsonc-parser';
import { isObject } from '../../core/checks/json.js';
import { fold } from '../../core/checks/spelling.js';
import { print, printFile, printOnOneLine } from '../../text/print.js';
import { isSame, type JsonObject } from './json.js';

/** An entry of a list or an object, as it is to be written. */
interface Entry {
  /** Its place among the old entries, or -1. */
  readonly from: number;
  readonly body: string;
}

const COMMENT_OR_COMMA = /\/\/[^\n]*|\/\*[\s\S]*?\*\/|,/g;
const REST_OF_LINE = /^(?:[ \t]*(?:\/\/[^\n]*|\/\*.*?\*\/))*/;
const WIDEST = 100;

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
  if (typeof value !== 'object') return printOnOneLine(value);
  const children = node.children ?? [];
  const sameKind = Array.isArray(old) ? Array.isArray(value) : isObject(old) && isObject(value);
  if (!sameKind || children.length === 0) {
    const printed = print(value, indentAt(text, node.offset) || (node.parent ? ' ' : ''));
    const comments = sameKind && source.includes('/') ? source.slice(1, -1) : '';
    return printed[0] + comments + printed.slice(1);
  }

  const edges = [node.offset + 1, ...children.map(endOf)];
  const gaps = edges.map((start, i) => text.slice(start, children[i]?.offset ?? endOf(node) - 1));
  const indent = indentAt(text, children[children.length - 1].offset);
  const entries = Array.isArray(old)
    ? itemsOf(text, children, old, value as unknown[], indent)
    : propertiesOf(text, children, old as JsonObject, value as JsonObject, indent);
  const joined = source[0] + join(entries, gaps, indent) + source.at(-1);

  const hasOutgrownItsLine =
    !source.includes('\n') && joined.length > source.length && (joined.length > WIDEST || joined.includes('\n'));
  const mayReprint = entries.length !== children.length && !/\/[/*]|\d{16}/.test(source);
  return mayReprint && (hasOutgrownItsLine || entries.length === 0)
    ? print(value, indentAt(text, node.offset))
    : joined;
}

function itemsOf(text: string, children: Node[], old: unknown[], items: unknown[], indent: string): Entry[] {
  return matchItems(old, items).map((from, i) => ({
    from,
    body: from < 0 ? print(items[i], indent || ' ') : rewriteNode(text, children[from], old[from], items[i]),
  }));
}

function propertiesOf(text: string, children: Node[], old: JsonObject, value: JsonObject, indent: string): Entry[] {
  const entries = Object.entries(value).map(([key, entry]): Entry => {
    const from = Object.hasOwn(old, key) ? findProperty(children, key) : -1;
    if (from < 0) return { from, body: `${JSON.stringify(key)}: ${print(entry, indent || ' ')}` };
    const written = (children[from].children as Node[])[1];
    return {
      from,
      body: text.slice(children[from].offset, written.offset) + rewriteNode(text, written, old[key], entry),
    };
  });
  // JavaScript lists keys that look like numbers first, wherever the file has them.
  const kept = entries.filter(({ from }) => from >= 0).sort((a, b) => b.from - a.from);
  return entries.map((entry) => (entry.from < 0 ? entry : (kept.pop() as Entry)));
}

/**
 * All that lies between the brackets. `gaps[i]` was before the old entry i, and stays as it is where both its
 * neighbours do. Otherwise comments move with their entry, and those of an entry that goes stay behind.
 */
function join(entries: readonly Entry[], gaps: readonly string[], indent: string): string {
  const end = gaps.length - 1;
  const bare = gaps.map((gap) => gap.replace(COMMENT_OR_COMMA, (it) => (it === ',' ? '' : it)));
  const remarks = bare.map((gap) => REST_OF_LINE.exec(gap)?.[0] ?? '');
  const leads = bare.map((gap, i) => gap.slice(remarks[i].length));
  const newLead = bare.some((gap) => gap.includes('\n')) ? `\n${indent}` : ' ';
  const kept = new Set(entries.map(({ from }) => from));

  /** With the comments of the entries that have gone from before it. */
  function leadOf(from: number): string[] {
    if (from < 0) return [newLead];
    const parts = [leads[from]];
    for (let gone = from - 1; gone >= 0 && !kept.has(gone); gone--) {
      const remark = remarks[gone + 1].trimStart();
      const sharesItsLine = from < end && !remark && /^ *$/.test(parts[0]);
      if (sharesItsLine) parts[0] = leads[gone];
      else parts.unshift(remark ? leads[gone] + remark : leads[gone].replace(/\n?[ \t]*$/, ''));
    }
    return parts;
  }

  return [...entries, { from: end, body: '' }]
    .map(({ from, body }, i) => {
      const behind = i === 0 ? 0 : entries[i - 1].from < 0 ? undefined : entries[i - 1].from + 1;
      if (behind === from) return gaps[from] + body;
      const hasComma = i > 0 && (from < end || bare[end] !== gaps[end]);
      const lead = leadOf(from);
      // Spacing within a line belongs to the place, not to the entry.
      if (from < end && lead.length === 1 && /^ *$/.test(lead[0]))
        lead[0] = i === 0 && /^\s*$/.test(leads[0]) ? leads[0] : ' ';
      return joinSafely([hasComma ? ',' : '', behind === undefined ? '' : remarks[behind], ...lead], indent) + body;
    })
    .join('');
}

/** Whatever follows a line comment must start a new line. */
function joinSafely(parts: readonly string[], indent: string): string {
  const endsInComment = (gap: string) => {
    const last = gap.match(COMMENT_OR_COMMA)?.at(-1);
    return last?.startsWith('//') && gap.endsWith(last);
  };
  const joined = parts
    .filter(Boolean)
    .reduce(
      (gap, part) => gap + (endsInComment(gap) && !/^[ \t]*\n/.test(part) ? `\n${indent}${part.trimStart()}` : part),
      '',
    );
  return endsInComment(joined) ? `${joined}\n${indent}` : joined;
}

/** For each new item, the old one that it is or was made from, or -1. */
function matchItems(old: readonly unknown[], items: readonly unknown[]): number[] {
  const free = new Set(old.keys());
  const take = (index: number) => (free.delete(index) ? index : -1);
  const origins = items.map((item, i) => (item === old[i] ? take(i) : -1));
  // A mesh has too many numbers to search for each. Every stack has its first place on top.
  const placesByText = new Map<string, number[]>();
  for (const index of [...free].reverse()) {
    const key = JSON.stringify(old[index]);
    const places = placesByText.get(key) ?? [];
    places.push(index);
    placesByText.set(key, places);
  }
  const alike = origins.map((from, i) =>
    from < 0 ? take(placesByText.get(JSON.stringify(items[i]))?.pop() ?? -1) : from,
  );
  const left = [...free].reverse();
  return alike.map((from) => (from < 0 ? (left.pop() ?? -1) : from));
}

/** The reader takes keys in any letter case, so the text may spell one differently. */
function findProperty(properties: readonly Node[], key: string): number {
  const written = properties.map((property) => property.children?.[0].value as string);
  return written.includes(key) ? written.lastIndexOf(key) : written.findIndex((name) => fold(name) === fold(key));
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}
