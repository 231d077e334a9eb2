// Random definitions, drawn from the field descriptions, so that a new setting or module is covered at once.
import fc from 'fast-check';
import { builtInModules, checkEffect, defineModule, emitterFields, field } from 'motes';

export const NAMES = ['a', 'b', 'c'];

export const plugin = defineModule({
  type: 'test.drift',
  fields: { push: field.number(1, { min: -5, max: 5 }), breeds: field.boolean(false) },
  attributes: ['charge'],
  onEmit({ particles, random }, _, first, count) {
    for (let i = first; i < first + count; i++) particles.custom.charge[i] = random.range(-1, 1);
  },
  update({ particles, deltaTime, emitter, random }, { push, breeds }) {
    const { count, velocityX, custom } = particles;
    for (let i = 0; i < count; i++) velocityX[i] += custom.charge[i] * push * Math.min(deltaTime, 1);
    if (breeds && random.next() < 0.3) emitter.emit(1);
  },
});

/** A hundredth of the way along at a time, so that failures shrink to short numbers. */
export const between = (low, high) => fc.integer({ min: 0, max: 100 }).map((step) => low + ((high - low) * step) / 100);

export const mostly = (usual, rare, weight = 9) =>
  fc.oneof({ arbitrary: usual, weight }, { arbitrary: rare, weight: 1 });

function number({ min = -1e15, max = 1e15, slider = [-10, 10], integer }) {
  const inside = (value) => Math.min(Math.max(integer ? Math.round(value) : value, min), max) + 0;
  const edges = fc.constantFrom(0, 1, 1e-40, 1e-9, -1e-9, 1e6, -1e6, min, max);
  return mostly(between(inside(slider[0]), inside(Math.min(slider[1], 500))), edges, 7).map(inside);
}

function keyed(value) {
  const keys = fc
    .array(fc.tuple(between(0, 1), value), { minLength: 1, maxLength: 4 })
    .map((list) => list.sort((a, b) => a[0] - b[0]));
  return fc.oneof(keys, fc.record({ keys, interpolation: fc.constantFrom('linear', 'smooth', 'step') }));
}

const color = fc.oneof(
  fc.constantFrom('#f80', '#1238', '#00ff7f', '#ffffff00'),
  fc.array(between(0, 1), { minLength: 3, maxLength: 4 }),
);
const curve = (of) => fc.oneof(number(of), keyed(number(of)));
const range = (side) =>
  fc
    .tuple(side, side)
    .map(([a, b]) =>
      typeof a === 'number' && typeof b === 'number' && a > b ? { min: b, max: a } : { min: a, max: b },
    );

const BY_KIND = {
  number,
  curve,
  boolean: () => fc.boolean(),
  string: () => fc.constantFrom(...NAMES),
  choice: ({ choices }) => fc.constantFrom(...choices),
  vector: (of) => fc.array(number(of), { minLength: 2, maxLength: 3 }),
  color: () => color,
  startColor: () => fc.oneof(color, range(color), fc.record({ gradient: keyed(color) })),
  value: (of) => fc.oneof(curve(of), range(number(of)), range(curve(of))),
  gradient: () => keyed(color),
  list: ({ item }) =>
    fc.array(valueFor(item), item.kind === 'number' ? { minLength: 9, maxLength: 9 } : { maxLength: 3 }),
  object: ({ fields }) => someOf(fields),
  either: ({ forms }) => mostly(valueFor(forms[0]), valueFor(forms[1]), 3),
  module: () => moduleEntry,
};

const valueFor = (of) => BY_KIND[of.kind](of);

/** Each field that may be left out usually is. */
function someOf(fields, fixed = {}, rarity = 1) {
  const parts = Object.entries(fields).map(([name, of]) => [
    name,
    of.required ? valueFor(of) : mostly(fc.constant(undefined), valueFor(of), rarity),
  ]);
  return fc.record({ ...Object.fromEntries(parts), ...fixed }).map((value) => JSON.parse(JSON.stringify(value)));
}

const isValid = (definition) => checkEffect(definition, { modules: [plugin] }).errors.length === 0;

const anyModule = fc.oneof(
  ...[...builtInModules, plugin].map(({ type, fields }) => ({
    arbitrary: someOf(fields, { type: fc.constant(type) }),
    weight: ['collision', 'subEmitter', plugin.type].includes(type) ? 4 : 1,
  })),
);
const moduleEntry = anyModule.filter((module) =>
  isValid({ emitters: [{ modules: [module] }, ...NAMES.map((name) => ({ name }))] }),
);

export const patch = someOf(emitterFields, { name: fc.constant(undefined), prewarm: fc.constant(undefined) }, 12);

const emitter = someOf(
  emitterFields,
  {
    capacity: mostly(fc.integer({ min: 1, max: 1100 }), fc.constant(undefined), 4),
    prewarm: mostly(fc.constant(undefined), between(0, 0.2)),
    delay: mostly(fc.constant(undefined), between(0, 0.2)),
    enabled: mostly(fc.constant(undefined), fc.boolean()),
    rate: mostly(between(50, 3000), valueFor(emitterFields.rate), 2),
    lifetime: mostly(range(between(0.02, 0.6)), valueFor(emitterFields.lifetime), 2),
    modules: fc.array(moduleEntry, { maxLength: 5 }),
  },
  2,
);

export const definition = fc
  .record({
    dimensions: mostly(fc.constant(3), fc.constant(2), 3),
    emitters: fc.array(emitter, { minLength: 1, maxLength: 3 }),
  })
  .map(({ dimensions, emitters }) => ({
    dimensions,
    emitters: emitters.map((each, index) => ({
      ...each,
      name: NAMES[index],
      // Children come later in the list, which rules out cycles.
      modules: each.modules.flatMap((module) => {
        if (module.type !== 'subEmitter') return module;
        return index + 1 < emitters.length ? { ...module, emitter: NAMES[index + 1] } : [];
      }),
    })),
  }))
  .filter(isValid);

export const point = fc.array(number({}), { minLength: 3, maxLength: 3 });

const turned = fc.tuple(between(0, 6.3), fc.constantFrom(1, 1, 2, 0, -1), point).map(([angle, scale, place]) => {
  const [cos, sin] = [Math.cos(angle) * scale, Math.sin(angle) * scale];
  return [cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, scale, 0, ...place, 1];
});

/** Some are mirrored, sheared or singular. */
export const matrix = mostly(turned, fc.array(number({}), { minLength: 16, maxLength: 16 }), 3);

export const dt = mostly(between(0.005, 0.1), fc.constantFrom(0, 1e-12, 1, 60, 1e9, 1e300));
