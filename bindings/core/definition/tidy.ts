// Reads a parsed file as people type it: keys and choices in any case, quoted numbers and so on.
// What it cannot make sense of it leaves as it is, for the check to refuse.
import type { Node } from 'jsonc-parser';
import { formOf, objectFormOf } from '../checks/check.js';
import { describe, MotesError } from '../checks/errors.js';
import type { Field, Fields } from '../checks/fields.js';
import { childPath, type JsonObject, setOwn } from '../checks/json.js';
import { DECIMAL, fold } from '../checks/spelling.js';
import { builtInModules } from '../modules/built-ins.js';
import type { Plugins } from './check-effect.js';
import { bindingFields, entryFieldsOf, paramFields } from './effect-fields.js';

const NUMBER: Field = { kind: 'number', default: 0 };
const COLOR: Field = { kind: 'color', default: undefined };
const WITH_COMMA = /^[+-]?[\d. ]*\d,[\d,.]+$/;

const match = (text: string, names: readonly string[]) =>
  names.includes(text) ? text : names.find((name) => fold(name) === fold(text));

export class Tidier {
  /** Where each path's value, and its key, begins in the text. */
  readonly valueOffsets = new Map<string, number>();
  readonly keyOffsets = new Map<string, number>();
  readonly faults: MotesError[] = [];
  readonly #plugins: Plugins;

  constructor(plugins: Plugins) {
    this.#plugins = plugins;
  }

  /** With no field, the value is taken exactly as written. */
  tidy(node: Node, field: Field | undefined, path: string): unknown {
    this.valueOffsets.set(path, node.offset);
    if (field === paramFields.default) return this.#default(node, path);
    const form = field?.kind === 'either' ? this.#formFor(node, field) : field?.kind === 'json' ? undefined : field;
    if (node.type === 'object') return this.#object(node, form, path);
    if (node.type === 'array') return this.#array(node, form, path);
    return node.type === 'string' && form ? this.#text(node.value, form, path) : node.value;
  }

  /** A parameter's default, which may be a number, a vector or a colour. */
  #default(node: Node, path: string): unknown {
    return this.tidy(node, node.type === 'array' || String(node.value).includes('#') ? COLOR : NUMBER, path);
  }

  #formFor(node: Node, field: Field): Field | undefined {
    if (node.type === 'object' && field.bindable) return field.forms?.[0];
    if (node.type !== 'string') return formOf(field, { array: [], object: {} }[node.type as 'array'] ?? node.value);
    const worded = formOf(field, '');
    return worded && (!worded.choices || match(node.value, worded.choices)) ? worded : formOf(field, 0);
  }

  #text(text: string, field: Field, path: string): unknown {
    const trimmed = text.trim();
    if (field.choices) return match(text, field.choices) ?? text;
    if (field.kind === 'color' || field.kind === 'startColor') return trimmed;
    if (field.kind === 'boolean') return /^(true|false)$/i.test(trimmed) ? trimmed.toLowerCase() === 'true' : text;
    if (field.kind !== 'number' && field.kind !== 'curve' && field.kind !== 'value' && !field.uniform) return text;
    const signed = trimmed.replace(/^−/, '-');
    if (DECIMAL.test(signed)) return Number(signed);
    if (WITH_COMMA.test(signed)) {
      const reason = `${describe(text)} is ambiguous: a comma can mark decimals or thousands. Write a number with a decimal point and no comma.`;
      this.faults.push(new MotesError('invalid-value', reason, { path }));
    }
    return text;
  }

  #array(node: Node, field: Field | undefined, path: string): unknown[] {
    const kind = field?.kind;
    const isKeyed = kind === 'curve' || kind === 'value' || kind === 'gradient';
    const item = kind === 'vector' || kind === 'color' || kind === 'startColor' ? NUMBER : field?.item;
    return (node.children ?? []).map((child, index) => {
      const at = childPath(path, index);
      if (!isKeyed || child.type !== 'array') return this.tidy(child, item, at);
      this.valueOffsets.set(at, child.offset);
      return (child.children ?? []).map((part, i) =>
        this.tidy(part, i === 1 && kind === 'gradient' ? COLOR : NUMBER, childPath(at, i)),
      );
    });
  }

  #object(node: Node, field: Field | undefined, path: string): JsonObject {
    const entries = (node.children ?? []).map(({ children = [] }) => ({ key: children[0], value: children[1] }));
    const written = entries.map(({ key }) => key.value as string);
    const fields = field?.kind === 'module' ? this.#moduleFields(entries) : field && fieldsOfObject(field, written);
    // An exact key wins, so that a plugin's own "Type" or "Enabled" is left to it.
    const names = Object.keys(fields ?? {});
    const isOpen = field?.kind === 'module' && names.every((name) => Object.hasOwn(entryFieldsOf({}), name));

    const result: JsonObject = {};
    for (const { key, value } of entries) {
      const found = match(key.value, names);
      const known = isOpen && found !== key.value && written.includes(found as string) ? undefined : found;
      const name: string = known ?? key.value;
      const at = childPath(path, name);
      this.keyOffsets.set(at, key.offset);
      if (Object.hasOwn(result, name))
        this.faults.push(new MotesError('syntax', 'given twice. Remove one.', { path: at }));
      setOwn(result, name, this.tidy(value, known === undefined ? undefined : fields?.[known], at));
    }
    return result;
  }

  #moduleFields(entries: { key: Node; value: Node }[]): Fields {
    const entry =
      entries.find(({ key }) => key.value === 'type') ?? entries.find(({ key }) => fold(key.value) === 'type');
    const written = entry?.value.type === 'string' ? (entry.value.value as string).trim() : '';
    const modules = [...builtInModules, ...this.#plugins.values()];
    const type =
      match(
        written,
        modules.map((module) => module.type),
      ) ?? written;
    const typeField: Field = { kind: 'choice', default: undefined, choices: [type] };
    return { ...entryFieldsOf(modules.find((module) => module.type === type)?.fields), type: typeField };
  }
}

function fieldsOfObject(field: Field, keys: readonly string[]): Fields | undefined {
  if (field.kind === 'record') return Object.fromEntries(keys.map((key) => [key, field.item as Field]));
  const folded = keys.map(fold);
  return field.kind !== 'object' && folded.includes('param') ? bindingFields(field) : objectFormOf(field, folded);
}
