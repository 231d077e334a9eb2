// Keeps tooltips (descriptions, units and sliders) out of programs that only simulate.
//
// Authors write them beside their fields. In dist/, the descriptors that check and compile have none, and the
// descriptors that `motes` exports are whole, as plain data that a bundler drops when nothing imports it.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';

const INDEX = resolve('bindings/index.ts');
const TABLES = ['./core/modules/built-ins.js', './core/definition/effect-fields.js'];
const PUBLIC_NAMES = ['builtInModules', 'emitterFields', 'effectFields'];
const DESCRIPTOR_FILES = /[\\/]bindings[\\/]core[\\/](modules[\\/].+|definition[\\/][\w-]*fields)\.ts$/;

/** @returns {Promise<import('esbuild').Plugin>} */
export async function tooltipsApart() {
  const tables = await evaluateTables();
  const descriptions = new Set(descriptionsIn(tables));
  return {
    name: 'tooltips',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /(built-ins|effect-fields)\.js$/ }, ({ path, importer }) =>
        importer === INDEX && TABLES.includes(path) ? { path: 'descriptors', namespace: 'whole' } : undefined,
      );
      onLoad({ filter: /./, namespace: 'whole' }, () => ({ contents: asModule(tables) }));
      onLoad({ filter: DESCRIPTOR_FILES }, ({ path }) => ({
        contents: withoutTooltips(readFileSync(path, 'utf8'), descriptions),
        loader: 'ts',
      }));
    },
  };
}

/** @returns {Promise<Record<string, unknown>>} The public descriptors, as the sources give them. */
export async function evaluateTables() {
  const { outputFiles } = await build({
    stdin: { contents: TABLES.map((file) => `export * from '${file}';`).join('\n'), resolveDir: dirname(INDEX) },
    bundle: true,
    format: 'esm',
    write: false,
  });
  const all = await import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`);
  return Object.fromEntries(PUBLIC_NAMES.map((name) => [name, all[name]]));
}

/**
 * @param {unknown} value
 * @returns {string[]}
 */
export function descriptionsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, entry]) =>
    key === 'description' && typeof entry === 'string' && entry.includes(' ') ? [entry] : descriptionsIn(entry),
  );
}

/**
 * Blanks the tooltips in a source file. All else keeps its line and column.
 *
 * @param {string} source
 * @param {Set<string>} descriptions - Found by their text, so any function may take one, as any argument.
 */
export function withoutTooltips(source, descriptions) {
  let result = source;
  /** @type {(start: number, end: number, text?: string) => void} */
  const blank = (start, end, text = '') => {
    const spaces = source.slice(start + text.length, end).replace(/[^\n]/g, ' ');
    result = result.slice(0, start) + text + spaces + result.slice(end);
  };
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (ts.isPropertyAssignment(node) && isTooltip(node))
      blank(node.getStart(), node.end + Number(source[node.end] === ','));
    else if (descriptions.has(textOf(node) ?? '')) blank(node.getStart(), node.end, "''");
    else node.forEachChild(visit);
  };
  visit(ts.createSourceFile('descriptor.ts', source, ts.ScriptTarget.Latest, true));
  return result;
}

/** @param {ts.PropertyAssignment} property - A setting that is itself called `unit` has a field as its value. */
function isTooltip({ name, initializer }) {
  const key = name.getText();
  if (key === 'slider') return ts.isArrayLiteralExpression(initializer);
  return (key === 'description' || key === 'unit') && textOf(initializer) !== undefined;
}

/**
 * @param {ts.Node} node
 * @returns {string | undefined} The text of a literal, or of literals joined by `+`.
 */
function textOf(node) {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (!ts.isBinaryExpression(node) || node.operatorToken.kind !== ts.SyntaxKind.PlusToken) return undefined;
  const parts = [textOf(node.left), textOf(node.right)];
  return parts.includes(undefined) ? undefined : parts.join('');
}

/**
 * Not JSON, which loses `default: undefined`. The functions that check and compile are not public, and are left out.
 *
 * @param {Record<string, unknown>} tables - Each may hold those before it.
 */
function asModule(tables) {
  /** @type {Map<unknown, string>} */
  const declared = new Map();
  /** @type {(value: unknown) => string} */
  const print = (value) => {
    if (typeof value !== 'object' || value === null)
      return typeof value === 'string' ? JSON.stringify(value) : `${value}`;
    if (Array.isArray(value)) return `[${value.map(print)}]`;
    const entries = Object.entries(value).filter(([, entry]) => typeof entry !== 'function');
    return declared.get(value) ?? `{${entries.map(([key, entry]) => `${JSON.stringify(key)}:${print(entry)}`)}}`;
  };
  const lines = [];
  for (const [name, table] of Object.entries(tables)) {
    lines.push(`export const ${name} = ${print(table)};`);
    declared.set(table, name);
  }
  return lines.join('\n');
}
