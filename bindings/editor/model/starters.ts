// What a new emitter or module starts as. The format's own defaults suit metres with y up, and some show nothing.
import { isObject } from '../../core/checks/json.js';
import type { Field, ModuleDescriptor } from '../../index.js';
import { isSame, type JsonObject } from './json.js';

const EMITTERS = {
  3: { rate: 60, lifetime: 2, speed: 2, spread: 20, size: 0.2 },
  2: { rate: 60, lifetime: 2, direction: [0, -1], speed: 120, spread: 20, size: 12 },
};

/** Between those two emitters. */
const PIXELS_PER_UNIT = 60;
/** The size of star that the galaxy's own defaults suit. */
const STAR_SIZE = 90;
/** The stars of a galaxy that is added to an untouched emitter: enough to show its arms, and at rest. */
const STARS = { rate: 1000, lifetime: 4, speed: 0, color: '#8fb0ff70', render: { blend: 'additive' } };

/** In units, with y up. */
const MODULES: Readonly<Record<string, JsonObject>> = {
  attractor: { position: [1.5, 2, 0] },
  collision: { ground: 0 },
  homing: { target: [2, 2, 0] },
  // At the emitter, it would kill every particle at birth.
  killZone: { position: [0, 3, 0], size: [3, 1, 3] },
  noise: { strength: 4 },
  trail: {
    width: [
      [0, 1],
      [1, 0],
    ],
    gradient: [
      [0, '#ffffff'],
      [1, '#ffffff00'],
    ],
  },
};

/** On a screen, in the same units, with y down. */
const FLAT_MODULES: Readonly<Record<string, JsonObject>> = {
  attractor: { position: [1.5, -2] },
  collision: { ground: 1, groundNormal: [0, -1] },
  homing: { target: [2, -2] },
  killZone: { position: [0, -3], size: [3, 1, 1], normal: [0, -1] },
  mesh: { positions: [-1, 1, 0, 1, 1, 0, 0, -1, 0] },
};

export const starterEmitter = (dimensions: 2 | 3): JsonObject => EMITTERS[dimensions];

export function isUntouched({ name: _name, ...settings }: JsonObject, dimensions: 2 | 3): boolean {
  return isSame(settings, EMITTERS[dimensions]);
}

/** The emitter with a new module, at a scale that can be seen. */
export function withNewModule(
  emitter: JsonObject,
  descriptor: ModuleDescriptor,
  dimensions: 2 | 3,
  extras?: JsonObject,
) {
  const { type } = descriptor;
  const size = typicalSize(emitter.size);
  const settings = type === 'galaxy' ? galaxyFor(size) : settingsFor(descriptor, dimensions, size);
  const modules = [...((emitter.modules ?? []) as JsonObject[]), { type, ...settings, ...extras }];
  return { ...emitter, ...(type === 'galaxy' && isUntouched(emitter, dimensions) && STARS), modules };
}

function settingsFor({ type, fields, stage }: ModuleDescriptor, dimensions: 2 | 3, size: number): JsonObject {
  if (dimensions === 3 || stage === 'plugin') return MODULES[type] ?? {};
  const settings: Record<string, unknown> = { ...MODULES[type], ...FLAT_MODULES[type] };
  // Sprites of less than a pixel show that a flat effect is not in pixels.
  const scale = size < 1 ? 1 : PIXELS_PER_UNIT;
  for (const [name, field] of Object.entries(fields)) {
    const factor = field.unit?.startsWith('units') ? scale : field.unit === '1/unit' ? 1 / scale : 1;
    const value = scaled(settings[name] ?? field.default, field, factor);
    if (!isSame(value, field.default)) settings[name] = value;
  }
  return settings;
}

function galaxyFor(size: number): JsonObject {
  if (size === STAR_SIZE) return {};
  const at = (length: number) => rounded((length * size) / STAR_SIZE);
  return { discHeight: { min: at(-70), max: at(70) }, ellipseA: at(25), ellipseB: at(15) };
}

function scaled(value: unknown, field: Field, factor: number): unknown {
  if (typeof value === 'number') return factor === 1 ? value : rounded(value * factor);
  if (!Array.isArray(value)) return value;
  const isCurve = field.kind === 'curve' || field.kind === 'value';
  return value.map((part) => (isCurve ? [part[0], scaled(part[1], field, factor)] : scaled(part, field, factor)));
}

function typicalSize(size: unknown): number {
  const sizes = [isObject(size) ? (size.max ?? size.keys ?? size.curve) : size].flat();
  const numbers = sizes
    .map((each) => (Array.isArray(each) ? each[1] : each))
    .filter((each) => typeof each === 'number');
  return Math.max(0, ...numbers) || 1;
}

const rounded = (value: number) => Number(value.toPrecision(3));
