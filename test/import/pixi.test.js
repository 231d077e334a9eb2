import { ParticleWorld, sampleCurve } from 'motes';
import { fromPixi } from 'motes/import';
import { describe, expect, test } from 'vitest';
import { refusal } from '../support.js';

const BASE = { lifetime: { min: 1, max: 1 }, frequency: 0.1 };
const SIZED = { textureSize: 10 };
const withBehaviors = (...entries) => ({ ...BASE, behaviors: entries.map(([type, config]) => ({ type, config })) });
const notes = ({ warnings }) => warnings.map(({ code, path }) => `${code} ${path}`);
const emitterOf = (config, options = SIZED) => fromPixi(config, options).effect.emitters[0];

test("the editor's file imports as plain JSON, with no warning and no change to the config", () => {
  const config = {
    ...BASE,
    alpha: { start: 1, end: 0 },
    speed: { start: 50, end: 50, minimumSpeedMultiplier: 1 },
    acceleration: { x: 0, y: 0 },
    maxSpeed: 0,
    startRotation: { min: 260, max: 280 },
    noRotation: false,
    rotationSpeed: { min: 0, max: 0 },
    blendMode: 'ADD',
    emitterLifetime: -1,
    maxParticles: 500,
    addAtBack: true,
    spawnType: 'point',
  };
  const before = structuredClone(config);
  const { effect, warnings } = fromPixi(config, { ...SIZED, textures: 'spark.png' });
  expect(warnings).toEqual([]);
  expect(config).toEqual(before);
  expect(JSON.parse(JSON.stringify(effect))).toStrictEqual(effect);
  expect(effect.dimensions).toBe(2);
  expect(effect.emitters[0]).toMatchObject({ direction: [0, -1], spread: 10, speed: 50, size: 10, loop: true });
  expect(effect.emitters[0].render).toEqual({ texture: 'spark.png', aspect: 'texture', blend: 'additive' });
  expect(emitterOf({ ...config, blendMode: 'normal' }).render).toEqual({ sort: 'oldest' });
});

describe('a list of textures', () => {
  const NAMES = ['art/small.png', 'art/large.png', 'third'];
  const shown = (config, options) => {
    const world = new ParticleWorld();
    const [emitter] = world.add(fromPixi({ ...config, particlesPerWave: 30 }, options).effect).emitters;
    world.step(0.05);
    const { count, frame, positionSize } = emitter.instances();
    return Array.from({ length: count }, (_, i) => [frame[i], Math.round(positionSize[4 * i + 3])]);
  };
  const random = withBehaviors(['textureRandom', { textures: NAMES }], ['scaleStatic', { min: 2, max: 2 }]);

  test.each([
    { textureSize: { 'art/small.png': 44, 'large.png': 258, 'Third.png': 5 } },
    {
      images: {
        'small.png': { url: 'a', width: 44 },
        'large.webp': { url: 'b', width: 258 },
        'x/third.png': { url: 'c', width: 5 },
      },
    },
  ])('has a size for each, from %j', (options) => {
    expect(notes(fromPixi(random, options))).toEqual([]);
    expect(new Map(shown(random, options))).toEqual(
      new Map([
        [0, 88],
        [1, 516],
        [2, 10],
      ]),
    );
  });

  test('names those whose width it lacks', () => {
    const [warning] = fromPixi(random, { textureSize: { 'small.png': 44 } }).warnings;
    expect(warning.message).toContain('"large.png", "third"');
  });

  test('stays in order', () => {
    const inTurn = Array.from({ length: 30 }, (_, i) => [i % 3, 10]);
    expect(shown(withBehaviors(['textureOrdered', { textures: NAMES }]), SIZED)).toEqual(inTurn);
    expect(shown({ ...BASE, orderedArt: true }, { ...SIZED, textures: NAMES })).toEqual(inTurn);
  });

  test('sizes each frame of an animation', () => {
    const animated = withBehaviors(['animatedSingle', { anim: { framerate: 30, textures: NAMES } }]);
    expect(shown(animated, { textureSize: { small: 4, large: 9, third: 1 } })[0]).toEqual([1, 9]);
  });
});

test.each([
  [{}, 90],
  [{ startRotation: { min: 30, max: 30 } }, 120],
  [{ startRotation: { min: 30, max: 30 }, speed: { start: 5, end: 5 } }, 120],
  [{ noRotation: true }, 0],
])('under a quarter turn, a sprite with %j is at %i degrees', (settings, degrees) => {
  const world = new ParticleWorld();
  const transform = [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const [emitter] = world.add(fromPixi({ ...BASE, ...settings }).effect, { transform }).emitters;
  world.step(0.05);
  expect(emitter.instances().rotation[0]).toBeCloseTo((degrees * Math.PI) / 180, 3);
});

test('an endless emitter keeps its beat across loops, and a finite one finishes', () => {
  const world = new ParticleWorld();
  const endless = world.add(fromPixi({ lifetime: { min: 99, max: 99 }, frequency: 0.07 }).effect);
  const finite = world.add(fromPixi({ ...BASE, emitterLifetime: 0.5 }).effect);
  for (let step = 0; step < 1200; step++) world.step(1 / 60);
  expect(endless.emitters[0].count).toBe(Math.floor(20 / 0.07) + 1);
  expect([endless.finished, finite.finished]).toEqual([false, true]);
});

test("sizes come from the option, a texture's own width, or 64 with a warning", () => {
  const textured = withBehaviors(
    ['textureSingle', { texture: { label: 'dot', width: 24 } }],
    ['scaleStatic', { min: 2, max: 2 }],
  );
  expect(emitterOf(textured).size).toBe(20);
  expect(emitterOf(textured, {})).toMatchObject({ size: 48, render: { texture: 'dot' } });
  expect(emitterOf(BASE, {}).size).toBe(64);
  expect(notes(fromPixi(BASE))).toEqual(['approximated options.textureSize']);
});

test('keys in another case and quoted numbers read the same', () => {
  const typed = { LifeTime: { Min: '1', ' max': ' 1.0 ' }, FREQUENCY: '1e-1', spawn_type: 'Point' };
  expect(fromPixi(typed, SIZED)).toEqual(fromPixi(BASE, SIZED));
});

describe('nothing is dropped silently', () => {
  const speed = { start: 5, end: 9 };
  test.each([
    [{ ...BASE, wobble: 1 }, 'not-imported wobble'],
    [{ ...BASE, lifetime: { min: 1, max: 2, mean: 1 } }, 'not-imported lifetime.mean'],
    [{ ...BASE, emit: false }, 'not-imported emit'],
    [{ ...BASE, autoUpdate: true }, 'not-imported autoUpdate'],
    [{ ...BASE, blendMode: 'overlay' }, 'not-imported blendMode'],
    [{ ...BASE, spawnType: 'star' }, 'not-imported spawnType'],
    [{ ...BASE, extraData: { mine: 1 } }, 'not-imported extraData'],
    [{ ...BASE, maxSpeed: 5 }, 'not-imported maxSpeed'],
    [{ ...BASE, speed, acceleration: { x: 0, y: 1 } }, 'not-imported speed'],
    [{ ...BASE, speed: { start: 0, end: 9 } }, 'approximated speed'],
    [{ ...BASE, speed: { start: 9, end: -9 } }, 'approximated speed'],
    [{ ...BASE, scale: { start: -1, end: 1 } }, 'approximated scale'],
    [{ ...BASE, color: { start: '80ff0000', end: 'ffff0000' } }, 'not-imported color.start'],
    [{ ...BASE, emitterLifetime: 0.1 }, 'approximated emitterLifetime'],
    [{ ...BASE, particlesPerWave: 99, spawnChance: 0.5 }, 'approximated spawnChance'],
    [withBehaviors(['mine', { a: 1 }]), 'not-imported behaviors[0]'],
    [withBehaviors(['constructor', {}]), 'not-imported behaviors[0]'],
    [withBehaviors(['spawnShape', { type: 'heart', data: {} }]), 'not-imported behaviors[0].config'],
    [withBehaviors(['alphaStatic', { alpha: 1, beta: 2 }]), 'not-imported behaviors[0].config.beta'],
    [
      withBehaviors(['moveAcceleration', { accel: { x: 1, y: 0 } }], ['moveSpeed', { speed }]),
      'not-imported behaviors[1]',
    ],
    [withBehaviors(['textureOrdered', { textures: ['a', 'b'] }]), 'approximated options.textureSize'],
    [withBehaviors(['textureSingle', { texture: { width: 8 } }]), 'not-imported behaviors[0].config.texture'],
  ])('%j', (config, note) => expect(notes(fromPixi(config, SIZED))).toEqual([note]));
});

describe("a path's formula", () => {
  const along = (path) => fromPixi(withBehaviors(['movePath', { path, speed: { start: 100, end: 100 } }]), SIZED);

  test.each([
    ['1 + 2 * x - 8 / 4 / 2', 100],
    ['10 - 3 - -x', 57],
    ['2 ** 3 ** 2 + x', 562],
    ['max(1, .5e1, x / 25) * Math.cos(PI)', -5],
    ['sqrt(x * 2)', 10],
  ])('%s is %f at 50', (path, expected) => {
    const { offset, length } = along(path).effect.emitters[0].modules[0];
    expect(sampleCurve(offset, 50 / length)).toBeCloseTo(expected, 1);
  });

  test.each([
    'globalThis.ran = 1',
    'constructor("globalThis.ran = 1")()',
    'x ^ 2',
    'random()',
    'sin(x',
    '('.repeat(1e5),
  ])('that is not arithmetic is never run, and leaves a warning (%#)', (path) => {
    expect(notes(along(path))).toEqual(['not-imported behaviors[0].config.path']);
    expect(globalThis.ran).toBeUndefined();
  });

  test.each(['log(x)', 'sin(x * 20)'])('%s cannot be followed everywhere, and says so', (path) => {
    expect(notes(along(path))).toEqual(['approximated behaviors[0].config.path']);
  });
});

test.each([
  [null, '', 'missing-value'],
  [{ frequency: 1 }, 'lifetime', 'missing-value'],
  [{ lifetime: { min: 0, max: 0 } }, 'lifetime.max', 'invalid-value'],
  [{ ...BASE, frequency: '0,1' }, 'frequency', 'invalid-value'],
  [{ ...BASE, frequency: Number.NaN }, 'frequency', 'invalid-value'],
  [{ ...BASE, color: { start: 'red' } }, 'color.start', 'invalid-value'],
  [
    {
      ...BASE,
      alpha: {
        list: [
          { time: 0.5, value: 1 },
          { time: 0, value: 0 },
        ],
      },
    },
    'alpha.list[1].time',
    'invalid-value',
  ],
  [{ ...BASE, spawnType: 'rect' }, 'spawnRect.w', 'missing-value'],
  [{ ...BASE, behaviors: {} }, 'behaviors', 'invalid-value'],
])('%j is refused at its path', (config, path, code) => {
  expect(refusal(() => fromPixi(config))).toMatchObject({ path, code });
});

test('a wrong option is refused', () => {
  expect(refusal(() => fromPixi(BASE, { size: 3 }))).toMatchObject({ code: 'unknown-key', path: 'options.size' });
  expect(refusal(() => fromPixi(BASE, { textureSize: 0 })).code).toBe('invalid-argument');
});
