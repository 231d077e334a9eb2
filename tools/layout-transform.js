// Reads the kernels' structs, enums, tables, constants and signatures from the compiler, and writes them as TypeScript,
// so that none is ever written twice.
import { ElementKind, SourceKind } from 'assemblyscript';

/** @import { Class, ClassPrototype, Element, EnumDeclaration, FunctionPrototype, Global } from 'assemblyscript' */
/** @import { Program, PropertyPrototype, Range, Type } from 'assemblyscript' */

/** @type {Record<string, [kind: string, type: string]>} */
const SCALARS = {
  f32: ['f32', 'number'],
  f64: ['f64', 'number'],
  i32: ['word', 'number'],
  u32: ['word', 'number'],
  u8: ['flag', 'number'],
  bool: ['flag', 'boolean'],
  v128: ['vector', 'readonly number[]'],
  usize: ['pointer', 'Table | undefined'],
};

/** The compiler's `ConstantValueKind.Integer`. */
const INTEGER = 1;

/** Laid out by the packer's own rules, rather than by a module. */
const OPERATION_HEADER = ['kernel', 'salt', 'next'];

const TAG = /@(\w+)(?: ([\w.-]+))?/g;

export default class Layout {
  text = '';
  /** @type {Program | undefined} */
  #program;

  /** @param {Program} program */
  afterInitialize(program) {
    this.#program = program;
  }

  afterCompile() {
    const program = /** @type {Program} */ (this.#program);
    /** @param {SourceKind} kind */
    const exportsOf = (kind) =>
      [...program.filesByName.values()]
        .filter((file) => file.source.sourceKind === kind)
        .flatMap((file) => [...(file.exports?.values() ?? [])]);
    const elements = [...new Set(exportsOf(SourceKind.User))];
    const kernels = [...(elements.find((element) => element.name === 'Kernel')?.members?.keys() ?? [])];
    this.text = [
      '// Generated from assembly/ by `npm run build`.',
      "import type { Packed, Struct, Table } from '../struct.js';",
      ...elements.flatMap((element) => describe(element, program, kernels)),
      `export type Kernels = {\n${exportsOf(SourceKind.UserEntry).map(describeSignature).join('\n')}\n};`,
      '',
    ].join('\n');
  }
}

/** @param {Element} element @param {Program} program @param {string[]} kernels */
function describe(element, program, kernels) {
  if (element.kind === ElementKind.ClassPrototype) {
    const struct = program.resolver.resolveClass(/** @type {ClassPrototype} */ (element), null);
    return describeStruct(/** @type {Class} */ (struct), kernels);
  }
  const { declaration, constantValueKind, constantIntegerValue } = /** @type {Global} */ (element);
  if (element.kind === ElementKind.Enum) return describeEnum(/** @type {EnumDeclaration} */ (declaration));
  if (element.kind === ElementKind.Global && constantValueKind === INTEGER)
    return [`export const ${element.name} = ${Object(constantIntegerValue).low};`];
  return [];
}

/** An enum with a `table` tag also gives each member's tags, and the type of those that have a `view` tag. */
function describeEnum(/** @type {EnumDeclaration} */ { name, values, range }) {
  const lines = [`export const enum ${name.text} { ${values.map((member) => member.range.toString()).join(', ')} }`];
  if (!/@table\b/.test(commentBefore(range))) return lines;
  const rows = values.map((member, id) => {
    const comment = commentBefore(member.range);
    const tags = [...comment.matchAll(TAG)].map(([, tag, value]) => [tag, readTag(value)]);
    return { key: member.name.text, text: comment.replace(TAG, '').trim(), tags: { id, ...Object.fromEntries(tags) } };
  });
  const table = rows.map(({ key, tags }) => `${key}: ${JSON.stringify(tags)}`);
  const views = rows
    .filter(({ tags }) => tags.view)
    .map(({ key, text, tags }) => `  /** ${text} */\n  readonly ${key}: ${tags.whole ? 'Uint32' : 'Float32'}Array;`);
  lines.push(`export const ${name.text}Table = { ${table.join(', ')} } as const;`);
  if (views.length > 0) lines.push(`export interface ${name.text}Views {\n${views.join('\n')}\n}`);
  return lines;
}

/** @param {string | undefined} value */
function readTag(value) {
  if (value === undefined) return true;
  return Number.isNaN(Number(value)) ? value : Number(value);
}

/** The text of the doc comment just before a declaration, on one line. The tree keeps no comments. */
function commentBefore(/** @type {Range} */ { source, start }) {
  const before = source.text
    .slice(0, start)
    .replace(/export\s+$/, '')
    .trimEnd();
  if (!before.endsWith('*/')) return '';
  return before.slice(before.lastIndexOf('/**') + 3, -2).replace(/\s*\n\s*\*?/g, '');
}

/** @param {Class} struct @param {string[]} kernels */
function describeStruct(struct, kernels) {
  const { name } = struct;
  const fields = [...(struct.members?.values() ?? [])].flatMap((member) => {
    const property = /** @type {PropertyPrototype} */ (member).instance;
    return property?.isField
      ? [{ name: property.name, offset: property.memoryOffset, ...describeType(property.type) }]
      : [];
  });
  const kernel = kernels.indexOf(name);
  const given = fields.filter((field) => kernel < 0 || !OPERATION_HEADER.includes(field.name));
  const values = given.map((field) => `${field.name}: ${field.type}`).join('; ');
  const slots = given.map((field) => `${field.name}: [${field.offset}, '${field.kind}']`).join(', ');
  return [
    `export const enum ${name}At { ${fields.map((field) => `${field.name} = ${field.offset}`).join(', ')}, BYTES = ${struct.nextMemoryOffset} }`,
    `export const ${name}: Struct<{ ${values} }> = { bytes: ${struct.nextMemoryOffset}, kernel: ${kernel}, slots: { ${slots} } };`,
  ];
}

/** @param {Type} type */
function describeType(type) {
  if (type.classReference) return { kind: 'pointer', type: type.isNullableReference ? 'Packed | undefined' : 'Packed' };
  const [kind, typeName] = SCALARS[type.toString()];
  return { kind, type: typeName };
}

/** Addresses, flags and enums all cross as numbers. @param {Element} element */
function describeSignature(element) {
  const { parameters, returnType } = /** @type {FunctionPrototype} */ (element).functionTypeNode;
  const list = parameters.map(({ name }) => `${name.text}: number`).join(', ');
  return `  ${element.name}(${list}): ${returnType.range.toString() === 'void' ? 'void' : 'number'};`;
}
