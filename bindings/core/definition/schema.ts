// The JSON Schema of the effect format, which the build writes to `motes/schema.json`.
import { INTERPOLATION } from '../checks/check.js';
import { type Field, type Fields, object } from '../checks/fields.js';
import { MAX_CAPACITY, MAX_KEYS, MAX_MAGNITUDE } from '../checks/limits.js';
import { builtInModules } from '../modules/built-ins.js';
import { effectFields, emitterFields, FORMAT_VERSION, moduleEntryFields, paramFields } from './effect-fields.js';

type Schema = Record<string, unknown>;

const SHARE = { type: 'number', minimum: 0, maximum: 1 };
const ref = (name: string) => ({ $ref: `#/definitions/${name}` });

export function effectSchema(): Schema {
  const fields = { ...effectFields, version: { ...effectFields.version, max: FORMAT_VERSION } };
  const color = {
    anyOf: [
      { type: 'string', pattern: '^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$' },
      { type: 'array', items: SHARE, minItems: 3, maxItems: 4 },
    ],
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Motes effect',
    ...formOf(object(fields, '')),
    definitions: { color, gradient: keyed(ref('color')), module: moduleSchema() },
  };
}

/** `if` and `then` rather than `oneOf`, so that editors complete and fault the fields of the type in hand. */
function moduleSchema(): Schema {
  const types = builtInModules.map(({ type, description }) => ({ const: type, description }));
  return {
    type: 'object',
    required: ['type'],
    properties: {
      type: { anyOf: [...types, { type: 'string', pattern: '\\.', description: "A plugin's type has a dot." }] },
      enabled: schemaOf(moduleEntryFields.enabled),
    },
    allOf: builtInModules.map(({ type, fields }) => ({
      if: { required: ['type'], properties: { type: { const: type } } },
      // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
      then: objectOf({ ...moduleEntryFields, ...fields }),
    })),
  };
}

function schemaOf(field: Field): Schema {
  const description = [field.description, field.unit && `(${field.unit})`].filter(Boolean).join(' ');
  const form = formOf(field);
  return { description: description || undefined, default: field.default, ...(form.$ref ? { allOf: [form] } : form) };
}

function formOf(field: Field): Schema {
  return field.kind === 'either' ? plainFormOf(field) : orBinding(field, plainFormOf(field));
}

function orBinding(field: Field, form: Schema): Schema {
  if (!field.bindable) return form;
  const param = { type: 'string', description: "The name of one of the effect's params." };
  const curve = plainFormOf({ kind: 'curve', default: undefined, min: field.min, max: field.max });
  const takesNumber = field.uniform || ['number', 'curve', 'value'].includes(field.kind);
  return { anyOf: [form, exactly(takesNumber ? { param, curve } : { param }, ['param'])] };
}

function paramSchema(): Schema {
  const { min, max, ...common } = paramFields;
  const forms = (['number', 'vector', 'color'] as const).map((kind) => ({
    if: { properties: { type: { const: kind } } },
    // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
    then: objectOf({ ...common, ...(kind === 'number' && { min, max }), default: { ...common.default, kind } }),
  }));
  return { ...objectOf(paramFields), allOf: forms };
}

function plainFormOf(field: Field): Schema {
  const range = (end: Schema) => exactly({ min: orBinding(field, end), max: orBinding(field, end) });
  const { min = -MAX_MAGNITUDE, max = field === emitterFields.capacity ? MAX_CAPACITY : MAX_MAGNITUDE } = field;
  const number = { type: field.integer ? 'integer' : 'number', minimum: min, maximum: max };
  const curve = () => ({ anyOf: [number, keyed(number)] });
  const vector = { type: 'array', items: number, minItems: 2, maxItems: 3 };
  const forms: Record<Field['kind'], () => Schema> = {
    number: () => number,
    boolean: () => ({ type: 'boolean' }),
    string: () => ({ type: 'string' }),
    choice: () => ({ enum: field.choices }),
    vector: () => (field.uniform ? { anyOf: [vector, number] } : vector),
    color: () => ref('color'),
    startColor: () => ({
      anyOf: [ref('color'), range(ref('color')), exactly({ gradient: ref('gradient') })],
    }),
    curve,
    value: () => ({ anyOf: [curve(), range(curve())] }),
    gradient: () => ref('gradient'),
    list: () => ({
      type: 'array',
      items: formOf(field.item as Field),
      minItems: field.minItems,
      maxItems: field.maxItems,
    }),
    object: () => objectOf(field.fields as Fields),
    record: () => ({
      type: 'object',
      additionalProperties: field === effectFields.params ? paramSchema() : formOf(field.item as Field),
      maxProperties: field.maxItems,
    }),
    either: () => ({ anyOf: field.forms?.map(formOf) }),
    module: () => ref('module'),
    json: () => ({}),
  };
  return forms[field.kind]();
}

function objectOf(fields: Fields): Schema {
  const properties = Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, schemaOf(field)]));
  return exactly(
    properties,
    Object.keys(fields).filter((name) => fields[name].required),
  );
}

function exactly(properties: Schema, required = Object.keys(properties)): Schema {
  return { type: 'object', properties, required, additionalProperties: false };
}

function keyed(value: Schema): Schema {
  const keys = {
    type: 'array',
    items: { type: 'array', items: [SHARE, value], minItems: 2, maxItems: 2 },
    minItems: 1,
    maxItems: MAX_KEYS,
  };
  return { anyOf: [keys, exactly({ keys, interpolation: schemaOf(INTERPOLATION) }, ['keys'])] };
}
