import { isObject } from '../core/checks/json.js';

const WIDTH = 88;

/** JSON as a person would lay it out: whatever fits on a line stays on one. */
export function print(value: unknown, indent = ''): string {
  const line = printOnOneLine(value);
  const holdsObjects = Array.isArray(value) && value.some(isObject);
  const mustBreak = holdsObjects || (indent === '' && isObject(value));
  if (typeof value !== 'object' || value === null || line.length <= 2) return line;
  if (!mustBreak && indent.length + line.length <= WIDTH) return line;

  const inner = `${indent}  `;
  if (!Array.isArray(value)) {
    const lines = Object.entries(value).map(([key, entry]) => `${inner}${JSON.stringify(key)}: ${print(entry, inner)}`);
    return `{\n${lines.join(',\n')}\n${indent}}`;
  }
  if (value.every((entry) => typeof entry === 'number')) return line;
  return `[\n${value.map((entry) => inner + print(entry, inner)).join(',\n')}\n${indent}]`;
}

export function printOnOneLine(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(printOnOneLine).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value) ?? 'null';
  const entries = Object.entries(value).map(([key, entry]) => `${JSON.stringify(key)}: ${printOnOneLine(entry)}`);
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}

export function printFile(value: unknown): string {
  return `${print(value)}\n`;
}
