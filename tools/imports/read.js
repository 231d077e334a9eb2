import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';
import ts from 'typescript';

/**
 * @typedef {object} Import
 * @property {string} from
 * @property {number} line
 * @property {string} to
 * @property {string[]} names As the other file exports them, with `*` for all.
 * @property {boolean} isTypeOnly
 * @property {boolean} isExport
 */

/**
 * A file's imports of the project's own files: static, dynamic, in a type, or to export again.
 * @param {string} file
 */
export function importsOf(file) {
  const source = parse(file);
  /** @type {Import[]} */
  const found = [];
  /** @param {ts.Node} node */
  const visit = (node) => {
    const { specifier, names = ['*'], isTypeOnly = false } = describe(node);
    if (specifier && ts.isStringLiteralLike(specifier) && specifier.text.startsWith('.')) {
      const line = source.getLineAndCharacterOfPosition(node.getStart(source)).line + 1;
      const to = resolve(join(dirname(file), specifier.text));
      found.push({ from: file, line, to, names, isTypeOnly, isExport: ts.isExportDeclaration(node) });
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return found;
}

/**
 * The constants of a kernel file that are places in memory: each exported `usize`, unless it is named as a size.
 * @param {string} file
 */
export function addressesIn(file) {
  const source = parse(file);
  return source.statements
    .filter(ts.isVariableStatement)
    .filter(({ modifiers }) => modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword))
    .flatMap(({ declarationList }) => [...declarationList.declarations])
    .filter(({ type }) => type?.getText(source) === 'usize')
    .map(({ name }) => name.getText(source))
    .filter((name) => !/(BYTES|STRIDE)$/.test(name));
}

/** @param {string} file */
function parse(file) {
  return ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest);
}

/** @type {(node: ts.Node) => { specifier?: ts.Node, names?: string[], isTypeOnly?: boolean }} */
function describe(node) {
  if (ts.isImportDeclaration(node)) {
    const { importClause: clause, moduleSpecifier: specifier } = node;
    if (!clause) return { specifier, names: [] };
    const { names, isTypeOnly } = listed(clause.namedBindings);
    return { specifier, names, isTypeOnly: ts.isTypeOnlyImportDeclaration(clause) || (isTypeOnly && !clause.name) };
  }
  if (ts.isExportDeclaration(node)) {
    const { names, isTypeOnly } = listed(node.exportClause);
    return { specifier: node.moduleSpecifier, names, isTypeOnly: node.isTypeOnly || isTypeOnly };
  }
  if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument))
    return { specifier: node.argument.literal, isTypeOnly: true };
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword)
    return { specifier: node.arguments[0] };
  return {};
}

/** @param {ts.NamedImportBindings | ts.NamedExportBindings | undefined} bindings */
function listed(bindings) {
  if (!bindings || !('elements' in bindings)) return { names: ['*'], isTypeOnly: false };
  const elements = [...bindings.elements];
  return {
    names: elements.map(({ propertyName, name }) => (propertyName ?? name).text),
    isTypeOnly: elements.length > 0 && elements.every(({ isTypeOnly }) => isTypeOnly),
  };
}

/** A generated file need not exist yet. @param {string} path */
function resolve(path) {
  if (/\.(json|css)$/.test(path)) return path;
  const stem = path.replace(/\.[jt]sx?$/, '');
  return [`${stem}.ts`, `${stem}.tsx`, join(stem, 'index.ts')].find(existsSync) ?? `${stem}.ts`;
}
