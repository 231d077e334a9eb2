// Descriptors' fields, as the reference pages show them.
import { table } from './markdown.js';

/** @typedef {import('motes').Field} Field */

/** Bounds beyond this only guard against overflow. */
const WORTH_SHOWING = 1e5;

/** @param {import('motes').Fields} fields */
export function fieldTable(fields) {
  const rows = Object.entries(fields).map(([name, field]) => [
    `\`${name}\`${field.bindable || field.item?.bindable ? ' ◆' : ''}`,
    kindOf(field),
    defaultOf(field),
    field.description,
  ]);
  return table(['Field', 'Kind', 'Default', 'Meaning'], rows);
}

export const FIELD_LEGEND =
  '[The effect format](effect-format.md#kinds-of-value) explains vectors, curves, values and gradients. A [parameter](steering.md#parameters) can stand for any field that is marked ◆.';

/** @param {Field} field */
function kindOf(field) {
  const unit = ['share', 'direction', '×'].includes(field.unit ?? '') ? undefined : field.unit;
  return [formOf(field), rangeOf(field), unit].filter(Boolean).join(', ');
}

/** @type {(field: Field) => string} */
function formOf({ kind, choices, forms, item, integer, uniform }) {
  if (choices) return choices.map((choice) => `\`"${choice}"\``).join(', ');
  if (forms) return forms.map(formOf).join(' or ');
  if (item) return `${kind === 'record' ? 'named' : 'list of'} ${formOf(item)}s`;
  if (kind === 'startColor') return 'color, range of colors or gradient';
  if (integer && kind === 'value') return 'value in whole numbers';
  return integer ? 'whole number' : uniform ? 'vector or number' : kind;
}

/** @param {Field} field */
function rangeOf({ min = -Infinity, max = Infinity }) {
  const [hasMin, hasMax] = [min, max].map((bound) => Math.abs(bound) < WORTH_SHOWING);
  return hasMin && hasMax ? `${min} to ${max}` : hasMin ? `at least ${min}` : hasMax ? `at most ${max}` : undefined;
}

/** @param {Field} field */
function defaultOf(field) {
  return field.required ? 'required' : field.default === undefined ? 'none' : `\`${json(field.default)}\``;
}

/** @type {(value: unknown) => string} */
export function json(value) {
  if (Array.isArray(value)) return `[${value.map(json).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Object.keys(value).length === 0) return '{}';
  return `{ ${Object.entries(value)
    .map(([key, part]) => `"${key}": ${json(part)}`)
    .join(', ')} }`;
}
