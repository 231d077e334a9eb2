// Reads the kernels' structs, enums and constants from the compiler, and writes them as TypeScript,
// so that no offset is ever written twice.
import { ElementKind, SourceKind } from 'assemblyscript';

const SCALARS = {
  f32: ['f32', 'number'],
  f64: ['f64', 'number'],
  i32: ['word', 'number'],
  u32: ['word', 'number'],
  bool: ['flag', 'boolean'],
  v128: ['vector', 'readonly number[]'],
  usize: ['pointer', 'Table | undefined'],
};

/** The compiler's `ConstantValueKind.Integer`. */
const INTEGER = 1;

/** Laid out by the packer's own rules, rather than by a module. */
const OPERATION_HEADER = ['kernel', 'salt', 'next'];

export default class Layout {
  text = '';

  afterInitialize(program) {
    this.program = program;
  }

  afterCompile() {
    const elements = [...this.program.filesByName.values()]
      .filter((file) => file.source.sourceKind <= SourceKind.UserEntry)
      .flatMap((file) => [...(file.exports?.values() ?? [])]);
    const unique = [...new Set(elements)];
    const kernels = memberNames(unique.find((element) => element.name === 'Kernel'));
    this.text = [
      '// Generated from assembly/ by `npm run build`.',
      "import type { Packed, Struct, Table } from '../struct.js';",
      ...unique.flatMap((element) => this.describe(element, kernels)),
      '',
    ].join('\n');
  }

  describe(element, kernels) {
    if (element.kind === ElementKind.ClassPrototype) {
      return describeStruct(this.program.resolver.resolveClass(element, null), kernels);
    }
    if (element.kind === ElementKind.Enum) {
      const members = element.declaration.values.map((member) => member.range.toString());
      return [`export const enum ${element.name} { ${members.join(', ')} }`];
    }
    if (element.kind === ElementKind.Global && element.constantValueKind === INTEGER) {
      return [`export const ${element.name} = ${element.constantIntegerValue.low};`];
    }
    return [];
  }
}

function memberNames(enumeration) {
  return [...enumeration.members.keys()];
}

function describeStruct(struct, kernels) {
  const { name } = struct;
  const fields = [...struct.members.values()]
    .map((member) => member.instance)
    .filter((property) => property?.isField)
    .map((property) => ({ name: property.name, offset: property.memoryOffset, ...describeType(property.type) }));
  const kernel = kernels.indexOf(name);
  const given = fields.filter((field) => kernel < 0 || !OPERATION_HEADER.includes(field.name));
  const values = given.map((field) => `${field.name}: ${field.type}`).join('; ');
  const slots = given.map((field) => `${field.name}: [${field.offset}, '${field.kind}']`).join(', ');
  return [
    `export const enum ${name}At { ${fields.map((field) => `${field.name} = ${field.offset}`).join(', ')}, BYTES = ${struct.nextMemoryOffset} }`,
    `export const ${name}: Struct<{ ${values} }> = { bytes: ${struct.nextMemoryOffset}, kernel: ${kernel}, slots: { ${slots} } };`,
  ];
}

function describeType(type) {
  if (type.classReference) return { kind: 'pointer', type: type.isNullableReference ? 'Packed | undefined' : 'Packed' };
  const [kind, typeName] = SCALARS[type.toString()];
  return { kind, type: typeName };
}
