import { createRequire } from 'node:module';
import Ajv from 'ajv';
import {
  builtInModules,
  checkEffect,
  defineModule,
  emitterFields,
  field,
  ParticleWorld,
  parseEffect,
  sampleCurve,
} from 'motes';
import { describe, expect, test } from 'vitest';
import { boxCamera, byId, play, recorder } from '../pools/support.js';

const COLUMNS = [
  'positionX',
  'positionY',
  'positionZ',
  'velocityX',
  'velocityY',
  'velocityZ',
  'age',
  'ageRate',
  'size',
  'rotation',
  'angularVelocity',
  'colorR',
  'colorG',
  'colorA',
];
const BASE = { angularVelocity: 30, rate: 90, speed: 2, spread: 40, direction: [1, 1, 0], capacity: 400 };
const p = { param: 'p' };

function expectClose(actual, expected, label) {
  expect(actual.length, label).toBe(expected.length);
  const gaps = actual.flatMap((row, i) => row.map((value, at) => Math.abs(value - expected[i][at])));
  expect(Math.max(0, ...gaps), label).toBeLessThan(1e-3);
}

/** Three pooled copies with values of their own must each play as a definition with that value written in does. */
function expectAsWritten(label, { kind, min = -2, max = 9, nonZero }, emitterWith, dimensions) {
  const type = kind === 'vector' ? 'vector' : kind === 'startColor' ? 'color' : 'number';
  const numbers = [0.75, 1.5, 0].map((value) => Math.min(Math.max(value, min), max));
  const values = numbers.map(
    (n) => ({ number: n, vector: [n + Number(nonZero ?? 0), 2 * n, n / 2], color: [n / 2, 0.2, 1, 0.5] })[type],
  );
  const [bound, written] = [new ParticleWorld(), new ParticleWorld()];
  const definition = { dimensions, params: { p: { type, default: values[0] } }, emitters: [emitterWith(p)] };
  const pairs = values.flatMap((value, seed) => {
    const plain = { dimensions, emitters: [emitterWith(value)] };
    if (!checkEffect(plain).effect) return [];
    const effect = bound.add(definition, { seed, position: [seed, 0, 0] });
    effect.setParam('p', value);
    return [[effect, written.add(plain, { seed, position: [seed, 0, 0] })]];
  });
  for (const world of [bound, written]) {
    for (const effect of world.effects) effect.emitters[0].emit(3);
    play(world, 0.1, () => {
      for (const effect of world.effects) effect.setPosition(world.time, 1, 0);
    });
  }
  expect(pairs.length, label).toBeGreaterThan(0);
  for (const [a, b] of pairs) expectClose(byId(a.emitters[0], COLUMNS), byId(b.emitters[0], COLUMNS), label);
  bound.dispose();
  written.dispose();
}

const bindables = (fields) =>
  Object.entries(fields).flatMap(([name, each]) => (each.bindable ? [[name, each.forms?.[0] ?? each]] : []));

describe.each([2, 3])('a bound field plays as its value would, in %i dimensions', (dimensions) => {
  test('every setting', () => {
    for (const [name, each] of bindables(emitterFields)) {
      expectAsWritten(name, each, (value) => ({ ...BASE, [name]: value }), dimensions);
      if (each.kind === 'value')
        expectAsWritten(`${name}.min`, each, (min) => ({ ...BASE, [name]: { min, max: 1.5 } }), dimensions);
    }
    const blend = (max) => ({ ...BASE, color: { min: '#123', max } });
    expectAsWritten('color.max', emitterFields.color, blend, dimensions);
  });

  const others = {
    sphere: { radius: 2 },
    box: { surface: true },
    force: { force: [1, 2, 3] },
    attractor: { falloff: 'inverse', position: [1, 1, 0] },
    homing: { target: [3, 0, 0] },
  };
  test.each(builtInModules.filter(({ stage, fields }) => stage !== 'children' && bindables(fields).length > 0))(
    '$type',
    ({ type, fields }) => {
      for (const [name, each] of bindables(fields)) {
        const emitterWith = (value) => ({
          ...BASE,
          modules: [{ type: 'box' }, { type, ...others[type], [name]: value }],
        });
        expectAsWritten(`${type}.${name}`, each, emitterWith, dimensions);
      }
    },
  );

  test("a line's point", () => {
    const line = (end) => ({ ...BASE, modules: [{ type: 'line', points: [[0, 0], [1, 0], end] }] });
    expectAsWritten('line', { kind: 'vector' }, line, dimensions);
  });

  test('a ring whose radii are one parameter, and a box of one size', () => {
    const ring = (radius) => ({ ...BASE, modules: [{ type: 'circle', radius, innerRadius: radius }] });
    expectAsWritten('ring', { kind: 'number' }, ring, dimensions);
    expectAsWritten('cube', { kind: 'number' }, (size) => ({ ...BASE, modules: [{ type: 'box', size }] }), dimensions);
  });
});

const plume = {
  params: {
    throttle: { type: 'number', default: 0, min: 0, max: 2 },
    team: { type: 'color', default: '#ff0000' },
    player: { type: 'vector' },
  },
  emitters: [
    {
      rate: {
        param: 'throttle',
        curve: [
          [0, 0],
          [1, 800],
        ],
      },
      speed: { param: 'throttle' },
      color: { param: 'team' },
    },
  ],
};

test('each copy has its own values, clamped, and all share one draw', () => {
  const world = new ParticleWorld();
  const view = recorder(world);
  const effects = [0, 0.5, 7].map((throttle) => world.add(plume, { params: { throttle } }));
  effects[1].setParam('team', '#00f8');
  effects[1].setParam('player', { x: 1, y: 2 });
  play(world, 0.5);
  expect(effects.map((effect) => effect.emitters[0].count)).toEqual([0, 100, 400]);
  expect(effects.map((effect) => effect.getParam('throttle'))).toEqual([0, 0.5, 2]);
  expect(effects[1].getParam('team')).toEqual([0, 0, 1, 0x88 / 255]);
  expect(effects.map((effect) => effect.getParam('player'))).toEqual([
    [0, 0, 0],
    [1, 2, 0],
    [0, 0, 0],
  ]);
  expect(view.draw(boxCamera()).map(({ count }) => count)).toEqual([500]);
  play(world, 6);
  expect(effects[2].emitters[0].dropped).toBe(0);
  expect(effects[0].finished).toBe(false);
  expect(effects[2].emitters[0].settings).toMatchObject({ rate: 0, loop: true, color: [1, 0, 0, 1] });
});

test('the bits do not depend on what shares the pool', () => {
  const run = (others) => {
    const world = new ParticleWorld();
    for (const throttle of others) world.add(plume, { params: { throttle }, speedScale: 3 });
    const effect = world.add(plume, { seed: 1, params: { throttle: 0.7 }, sizeScale: 2 });
    play(world, 0.3);
    return byId(effect.emitters[0], COLUMNS);
  };
  expect(run([0.2, 0, 1.1])).toEqual(run([]));
});

test.each(['linear', 'smooth', 'step'])('a %s curve runs from min to max', (interpolation) => {
  const curve = {
    interpolation,
    keys: [
      [0.1, 1],
      [0.3, 2],
      [0.5, 7],
      [0.5, 3],
      [0.9, 4],
    ],
  };
  const world = new ParticleWorld();
  const effect = world.add({
    params: { p: { type: 'number', min: -4, max: 4 } },
    emitters: [{ size: { ...p, curve } }],
  });
  for (let i = 0; i <= 32; i++) {
    effect.setParam('p', i / 4 - 4);
    effect.emitters[0].emit(1);
    expect(effect.emitters[0].particles.size[i]).toBeCloseTo(sampleCurve(curve, i / 32), 5);
  }
});

test('a rate or lifetime with no max grows the capacity', () => {
  const world = new ParticleWorld();
  const params = { p: { type: 'number', default: 10 }, life: { type: 'number', default: 0.1 } };
  const effect = world.add({ params, emitters: [{ rate: p, lifetime: { param: 'life' } }] });
  effect.setParam('p', 900);
  effect.setParam('life', 3);
  world.step(2);
  expect([effect.emitters[0].count, effect.emitters[0].dropped]).toEqual([1800, 0]);
  expect(() => effect.setParam('p', 1e12)).toThrow(/limit/);
  expect(effect.getParam('p')).toBe(900);
});

test.each([
  ['its rate', { speed: 1 }, { rate: p }, {}],
  ['its rate by distance', { speed: 1 }, { rateOverDistance: p }, {}],
  ['the speed', { speed: p }, { rateOverDistance: 1 }, {}],
  ['a drift', { modules: [{ type: 'velocityOverLife', x: p }] }, { rateOverDistance: 1 }, {}],
  ['an orbit', { position: [180 / Math.PI, 0], modules: [{ type: 'orbit', speed: p }] }, { rateOverDistance: 1 }, {}],
  ['speedScale', { speed: 1 }, { rateOverDistance: 1 }, { speedScale: 400 }],
])('children along a path follow %s, and all fit', (_, parent, rates, multipliers) => {
  for (const max of [400, undefined]) {
    const modules = [...(parent.modules ?? []), { type: 'subEmitter', on: 'life', emitter: 'child', ...rates }];
    const world = new ParticleWorld();
    const effect = world.add({
      params: { p: { type: 'number', min: 0, max } },
      emitters: [
        { ...parent, bursts: [{ count: 5 }], modules },
        { name: 'child', lifetime: 9 },
      ],
    });
    Object.assign(effect, multipliers).setParam('p', 400);
    play(world, 1.1);
    const { count, dropped } = effect.emitter('child');
    expect([count / 5, dropped]).toEqual([expect.closeTo(400, -1), 0]);
  }
});

test.each(['rate', 'rateOverDistance'])('a sub-emitter with a bound %s may follow an event instead', (name) => {
  const modules = [{ type: 'subEmitter', on: 'death', emitter: 'child', count: 3, [name]: p }];
  const world = new ParticleWorld();
  const effect = world.add({
    params: { p: { type: 'number' } },
    emitters: [
      { bursts: [{ count: 5 }], lifetime: 0.1, modules },
      { name: 'child', lifetime: 9 },
    ],
  });
  effect.setParam('p', 400);
  play(world, 0.5);
  expect(effect.emitter('child').count).toBe(15);
});

test('hooks get the parameters, and their own fields bound', () => {
  const seen = [];
  const probe = defineModule({
    type: 'test.probe',
    fields: {
      n: field.number(0, { integer: true }),
      v: field.vector([0, 0]),
      c: field.color('#fff'),
      k: field.curve(1),
    },
    update: ({ params }, { n, v, c, k }) =>
      seen.push([params.throttle, [...params.player], n, [...v], [...c], k.sample(0.3)]),
  });
  const entry = {
    type: 'test.probe',
    n: { param: 'throttle' },
    v: { param: 'player' },
    c: { param: 'team' },
    k: { param: 'throttle' },
  };
  const definition = { params: plume.params, emitters: [{ modules: [entry] }] };
  const world = new ParticleWorld({ modules: [probe] });
  world.add(definition, { params: { throttle: 1.75, player: [1, 2, 3], team: '#0f0' } });
  world.add(definition);
  world.step(0.01);
  expect(seen).toEqual([
    [1.75, [1, 2, 3], 2, [1, 2, 3], [0, 1, 0, 1], 1.75],
    [0, [0, 0, 0], 0, [0, 0, 0], [1, 0, 0, 1], 0],
  ]);
});

test('edits keep values, and a new default reaches only what was never set', () => {
  const world = new ParticleWorld();
  const effect = world.add(plume, { params: { throttle: 1 }, rateScale: 3 });
  effect.emitters[0].set({ size: { param: 'throttle' }, capacity: 2000 });
  effect.set({
    ...effect.toJSON(),
    params: { team: { type: 'color', default: '#00f' }, throttle: plume.params.throttle },
  });
  effect.restart();
  world.step(0.5);
  const { count, particles } = effect.emitters[0];
  expect([count, particles.size[0], particles.colorB[0], effect.getParam('throttle')]).toEqual([600, 1, 1, 1]);
});

test('snapshots hold all steering, in a new world and in a rollback', () => {
  const world = new ParticleWorld();
  const effect = world.add(plume, {
    params: { throttle: 1.3, team: '#abc' },
    rateScale: 3,
    tint: '#f80',
    opacity: 0.5,
  });
  const plain = world.add({ emitters: [{ rate: 50, speed: 1 }] });
  play(world, 0.2);
  const bytes = world.snapshot();
  play(world, 0.5);
  const [hash, colors] = [world.hash(), [...effect.emitters[0].instances().color.subarray(0, 8)]];
  effect.setParam('throttle', 0);
  for (const each of [effect, plain]) Object.assign(each, { lifetimeScale: 5, speedScale: 2, tint: '#000' });
  for (const target of [world, new ParticleWorld()]) {
    target.restore(bytes);
    expect(target.snapshot()).toEqual(bytes);
    play(target, 0.5);
    expect(target.hash()).toBe(hash);
    expect([...target.effects[0].emitters[0].instances().color.subarray(0, 8)]).toEqual(colors);
  }
});

test.each([
  [{ duration: { param: 'throttle' } }, 'duration', /cannot be bound/],
  [{ bursts: [{ count: { param: 'throttle' } }] }, 'bursts[0].count', /cannot be bound/],
  [{ size: [[0, { param: 'throttle' }]] }, 'size[0][1]', /cannot be bound/],
  [{ modules: [{ type: 'noise', octaves: { param: 'throttle' } }] }, 'modules[0].octaves', /cannot be bound/],
  [{ rate: { param: 'throtle' } }, 'rate.param', /"throttle"/],
  [{ rate: { param: 'team' } }, 'rate.param', /is a color/],
  [{ color: { param: 'team', curve: 1 } }, 'color.curve', /no such span/],
  [{ size: { param: 'throttle', curve: [[0, -1]] } }, 'size.curve[0][1]', /at least 0/],
  [{ size: { param: 'throttle', max: 1 } }, 'size.max', /unknown key/],
])('refuses %j', (emitter, path, message) => {
  const [error] = checkEffect({ params: plume.params, emitters: [emitter] }).errors;
  expect(error).toMatchObject({ path: `emitters[0].${path}`, message: expect.stringMatching(message) });
});

test.each([
  [{ type: 'float' }, '.type'],
  [{ type: 'number', default: 2, max: 1 }, '.default'],
  [{ type: 'number', min: 2, max: 1 }, '.min'],
  [{ type: 'vector', default: 1 }, '.default'],
  [{ type: 'color', max: 1 }, '.max'],
  [3, ''],
])('refuses the parameter %j', (declared, path) => {
  expect(checkEffect({ params: { p: declared }, emitters: [] }).errors[0].path).toBe(`params.p${path}`);
});

test.each([
  ['throtle', 1],
  ['throttle', Number.NaN],
  ['throttle', '1'],
  ['throttle', [1, 2]],
  ['team', 1],
  ['team', '#ggg'],
  ['team', [0, 0, 2]],
  ['team', null],
  ['player', 1],
  ['player', [1, 2, 3, 4]],
  ['player', [1, Number.NaN, 3]],
])('refuses the value %s = %j by name, and changes nothing', (name, value) => {
  const world = new ParticleWorld();
  const effect = world.add(plume);
  const before = world.snapshot();
  const named = expect.objectContaining({ name: 'MotesError', message: expect.stringContaining(name) });
  expect(() => effect.setParam(name, value)).toThrow(named);
  expect(() => world.add(plume, { params: { [name]: value } })).toThrow(named);
  expect(world.snapshot()).toEqual(before);
});

test('a file is read as people type it', () => {
  const text = `{ "Params": { "Gas": { "TYPE": " Number", "Default": "0.5", "max": "2" }, "c": { "type": "color", "default": " #fff " },
    "v": { "type": "vector", "default": ["1", 2] } },
    "emitters": [{ "Lifetime": { "min": "1", "Max": { "Param": "Gas", "Curve": [["0", "1"]] } }, "direction": { "PARAM": "v" } }] }`;
  expect(parseEffect(text)).toEqual({
    params: {
      Gas: { type: 'number', default: 0.5, max: 2 },
      c: { type: 'color', default: '#fff' },
      v: { type: 'vector', default: [1, 2] },
    },
    emitters: [{ lifetime: { min: 1, max: { param: 'Gas', curve: [[0, 1]] } }, direction: { param: 'v' } }],
  });
});

test('the JSON Schema knows parameters, and what can be bound', () => {
  const fits = new Ajv().compile(createRequire(import.meta.url)('motes/schema.json'));
  const ranged = { lifetime: { min: 1, max: p }, modules: [{ type: 'homing', name: 'seek', target: p }] };
  expect([plume, { emitters: [ranged] }].map((each) => fits(each))).toEqual([true, true]);
  const wrong = [{ emitters: [{ duration: p }] }, { params: { p: { type: 'color', default: 1 } }, emitters: [] }];
  expect(wrong.map((each) => fits(each))).toEqual([false, false]);
});

test('each of many parameters reaches its own emitters, and no other', () => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  const emittersWith = (value) => [
    { rate: 60, speed: value('f'), size: value('a') },
    { rate: 60, drag: value('b'), speed: value('c'), spread: value('f') },
    { rate: 60, size: value('e'), modules: [{ type: 'sphere', radius: value('f') }] },
  ];
  const written = (name) => 2 + names.indexOf(name);
  const [steered, plain] = [new ParticleWorld(), new ParticleWorld()];
  const params = Object.fromEntries(names.map((name) => [name, { type: 'number' }]));
  const effect = steered.add({ params, emitters: emittersWith((param) => ({ param })) });
  for (const name of names) effect.setParam(name, written(name));
  plain.add({ emitters: emittersWith(written) });
  for (const world of [steered, plain]) world.update(0.2);
  const [got, expected] = [steered, plain].map(({ effects }) =>
    effects[0].emitters.map((emitter) => {
      const { count, positionSize } = emitter.instances();
      return Array.from(positionSize.subarray(0, 4 * count));
    }),
  );
  expect(got).toEqual(expected.map((numbers) => numbers.map((number) => expect.closeTo(number, 4))));
});
