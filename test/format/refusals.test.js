// The checker's messages, and the JSON Schema's agreement with it.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import Ajv from 'ajv';
import { builtInModules, checkEffect, effectFields, emitterFields, ParticleWorld } from 'motes';
import * as presets from 'motes/presets';
import { describe, expect, test } from 'vitest';
import { range } from '../simulation/reference.js';
import { refusal, single } from '../support.js';

const add = (definition) => new ParticleWorld({ onWarning() {} }).add(definition);
const withEmitter = (settings) => ({ emitters: [settings] });
const withModule = (module) => withEmitter({ modules: [module] });
const nested = (depth) => range(depth).reduce((inner) => [inner], 0);

describe('a refusal has a code, a path, and a message that gives the path and says what was expected', () => {
  test.each([
    [{ lifetime: { min: -1, max: 1 } }, 'invalid-value', 'lifetime.min', 'at least 0, got -1'],
    [{ lifetime: { min: 2, max: 1 } }, 'invalid-value', 'lifetime.min', 'no more than max'],
    [{ lifetime: { min: 2 } }, 'missing-value', 'lifetime.max', 'a number'],
    [{ lifetime: 0 }, 'invalid-value', 'lifetime', 'above 0'],
    [{ lifetime: 'forevr' }, 'invalid-value', 'lifetime', '"forever"'],
    [{ lifeTime: 1 }, 'unknown-key', 'lifeTime', 'Did you mean "lifetime"?'],
    [{ gravity: 1 }, 'unknown-key', 'gravity', 'acceleration'],
    [{ rate: '5' }, 'invalid-value', 'rate', 'got "5"'],
    [{ rate: { min: 1, max: 2 } }, 'unknown-key', 'rate.min', 'keys'],
    [{ drag: Number.NaN }, 'invalid-value', 'drag', 'finite'],
    [{ drag: null }, 'invalid-value', 'drag', 'got null'],
    [{ position: [0, Number.POSITIVE_INFINITY] }, 'invalid-value', 'position[1]', 'finite'],
    [{ position: [1] }, 'invalid-value', 'position', '[x, y, z] or [x, y]'],
    [{ direction: [0, 0, 0] }, 'invalid-value', 'direction', 'zero vector'],
    [{ spread: 181 }, 'invalid-value', 'spread', 'from 0 to 180'],
    [{ space: 'wolrd' }, 'invalid-value', 'space', 'Did you mean "world"?'],
    [{ color: '#12345' }, 'invalid-value', 'color', '#ff8800'],
    [{ color: [255, 0, 0] }, 'invalid-value', 'color[0]', 'from 0 to 1'],
    [{ size: [] }, 'invalid-value', 'size', 'at least one'],
    [{ size: [1, 2] }, 'invalid-value', 'size[0]', '[t, value]'],
    [{ size: range(2, (i) => [1 - i, 1]) }, 'invalid-value', 'size[1][0]', 'in order'],
    [{ size: { keys: [[0, 1]], interpolation: 'smoth' } }, 'invalid-value', 'size.interpolation', '"smooth"'],
    [{ bursts: [{ time: 1 }] }, 'missing-value', 'bursts[0].count', 'whole number'],
    [{ render: { blend: 'add' } }, 'invalid-value', 'render.blend', 'additive'],
    [{ modules: [{}] }, 'missing-value', 'modules[0].type', 'text'],
    [{ modules: [{ type: 'colourOverLife' }] }, 'unknown-module', 'modules[0].type', '"colorOverLife"'],
    [{ modules: [{ type: 'sphere', raduis: 1 }] }, 'unknown-key', 'modules[0].raduis', '"radius"'],
    [{ capacity: 2 ** 24 + 1 }, 'limit', 'capacity', '16,777,216'],
    [{ rate: 1e8 }, 'limit', 'capacity', '16,777,216'],
    [{ modules: range(65, () => ({ type: 'box' })) }, 'limit', 'modules', '64'],
    [{ size: range(257, (i) => [i / 256, 1]) }, 'limit', 'size', '256'],
    [{ prewarm: 1e5 }, 'limit', 'prewarm', '1,000,000'],
  ])('%# %j', (settings, code, path, words) => {
    const error = refusal(() => add({ emitters: [{}, settings] }));
    expect([error.code, error.path]).toEqual([code, `emitters[1].${path}`]);
    expect(error.message).toContain(`emitters[1].${path}: `);
    expect(error.message).toContain(words);
  });

  test.each([
    [() => null, 'invalid-value', 'an effect'],
    [() => ({ rate: 5 }), 'unknown-key', 'emitters'],
    [() => ({}), 'missing-value', 'emitters'],
    [() => ({ version: 2, novelty: true }), 'unsupported-version', 'version 2'],
    [() => ({ emitters: [{ name: '1' }, {}] }), 'invalid-value', 'no other emitter'],
    [() => ({ emitters: range(257, () => ({})) }), 'limit', '256'],
    [() => ({ emitters: [], meta: nested(64) }), 'limit', '64 levels'],
    [() => ({ emitters: [], meta: 'x'.repeat(2 ** 24) }), 'limit', '16 MiB'],
    [() => ({ emitters: [], meta: new Date(0) }), 'invalid-value', 'plain JSON'],
  ])('of a whole effect (%#)', (definition, code, words) => {
    const error = refusal(() => add(definition()));
    expect(error.code).toBe(code);
    expect(error.message).toContain(words);
  });

  test('of a name, and of too many steps', () => {
    const { world, effect } = single({ name: 'water' }, { world: { fixedStep: 1e-7 } });
    expect(refusal(() => effect.emitter('watr')).message).toContain('Did you mean "water"?');
    expect(refusal(() => world.update(0.2)).message).toContain('1,000,000 steps');
    expect(world.time).toBe(0);
  });
});

test('whatever is exactly at a limit is taken', () => {
  const fullest = { modules: range(64, () => ({ type: 'box' })), size: range(256, (i) => [i / 255, i]) };
  const effect = add({ emitters: [fullest, ...range(255, () => ({ capacity: 1 }))], meta: nested(63) });
  expect(effect.emitters.map((emitter) => emitter.emit(1))).toEqual(range(256, () => 1));
  expect(checkEffect(withEmitter({ capacity: 2 ** 24 })).errors).toEqual([]);
});

describe('motes/schema.json', () => {
  const schema = JSON.parse(readFileSync(createRequire(import.meta.url).resolve('motes/schema.json'), 'utf8'));
  const fitsSchema = new Ajv().compile(schema);

  const keys = (...values) => values.map((value, t) => [t, value]);
  const PROBES = [
    ...[-1e16, -400, -1, 0, 0.5, 1, 2, 3, 400, 2 ** 24 + 1, 1e16, true, null],
    ...['', 'forever', 'outward', 'local', 'xz', '#fff', '#FFFFFF80', '#fffff'],
    ...[[], [1], [1, 2], [0, 0, 0], [0, 1, 0], [-1, 2, 3], [1, 1, 1, 1], [1, 1, 1, 1, 1], ['a'], [1e16, 0]],
    ...[keys(0, 1), keys(-1), keys(0, 1, 2), keys('#fff', [0, 0, 0]), keys('white'), [[0, 1, 2]]],
    ...[{}, { min: 0.5, max: 1 }, { min: -1, max: keys(1) }, { min: 1 }, { min: '#000', max: '#fff' }],
    ...[{ keys: keys(1) }, { keys: keys('#fff'), interpolation: 'step' }, { keys: keys(1), interpolation: 'x' }],
    ...[{ gradient: keys('#fff') }, { gradient: '#fff' }, { keys: 1 }],
  ];

  /** The probes that the two judge differently. The schema leaves out rules between values, and on a shape's points. */
  function disagreements(fields, wrap) {
    const BETWEEN_VALUES =
      /no emitter is named|its births need|lifetime above 0|zero vector|which is|must be|two points|multiple of/;
    return [...Object.keys(fields), 'typo'].flatMap((key) =>
      PROBES.flatMap((probe) => {
        const definition = wrap({ [key]: probe });
        const [error] = checkEffect(definition).errors;
        const agree = fitsSchema(definition) ? !error || BETWEEN_VALUES.test(error.message) : error;
        return agree ? [] : `${key}: ${JSON.stringify(probe)} ${error?.message ?? 'is refused by the schema only'}`;
      }),
    );
  }

  test('takes every preset and any plugin, but no unknown built-in module', () => {
    expect(Object.values(presets).filter((preset) => !fitsSchema(preset))).toEqual([]);
    expect(['a.b', 'ab'].map((type) => fitsSchema(withModule({ type, any: 1 })))).toEqual([true, false]);
  });

  test('agrees with the checker on the settings of effects, emitters, bursts and rendering', () => {
    expect([
      ...disagreements(effectFields, (part) => ({ emitters: [], ...part })),
      ...disagreements(emitterFields, withEmitter),
      ...disagreements(emitterFields.bursts.item.fields, (part) => withEmitter({ bursts: [{ count: 1, ...part }] })),
      ...disagreements(emitterFields.render.fields, (render) => withEmitter({ render })),
    ]).toEqual([]);
  });

  test.each(builtInModules)('agrees with the checker on $type', ({ type, fields }) => {
    const needed = type === 'subEmitter' ? { emitter: 'child' } : {};
    const wrap = (part) => ({ emitters: [{ modules: [{ type, ...needed, ...part }] }, { name: 'child' }] });
    expect(disagreements(fields, wrap)).toEqual([]);
  });
});
