import { fromPixi } from 'motes/import';
import { describe, expect, test } from 'vitest';
import { differences, TEXTURE_WIDTH } from './pixi-reference.js';

const STREAM = { lifetime: { min: 0.4, max: 0.8 }, frequency: 0.0021, pos: { x: 0, y: 0 } };
const WAVES = { frequency: 0.071, particlesPerWave: 30 };
const EASE = [
  { s: 0, cp: 0.6, e: 0.7 },
  { s: 0.7, cp: 0.5, e: 1 },
];

const list = (...keys) => ({ list: keys.map(([time, value]) => ({ time, value })) });
const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
const behaviors = (configs, settings) => ({
  ...STREAM,
  ...settings,
  behaviors: Object.entries(configs).map(([type, config]) => ({ type, config })),
});

const AIMED = { rotationStatic: { min: 200, max: 260 } };
const MOVING = { ...AIMED, moveSpeedStatic: { min: 100, max: 300 } };
const FALLING = { accel: { x: 200, y: 900 }, minStart: 100, maxStart: 200 };
const FADING = {
  alpha: { alpha: list([0, 0], [0.2, 1], [1, 0.1]) },
  scale: { scale: list([0, 0.2], [0.6, 2], [1, 1]), minMult: 0.4 },
  color: { color: list([0, '#ff2000'], [0.5, '0x20ff80'], [1, '0030ff']) },
};
const torus = (data) => ({ spawnShape: { type: 'torus', data } });

describe('the behaviors format agrees with the library', () => {
  test.each(
    Object.entries({
      'static looks': behaviors({
        spawnPoint: {},
        alphaStatic: { alpha: 0.4 },
        colorStatic: { color: '#3080c0' },
        scaleStatic: { min: 0.5, max: 2 },
        blendMode: { blendMode: 'add' },
        ...AIMED,
      }),
      lists: behaviors(FADING),
      'an ease on the whole life': behaviors(
        { ...FADING, ...AIMED, moveSpeed: { speed: list([0, 300], [1, 150]) } },
        { ease: EASE },
      ),
      'eases as functions': behaviors(
        { scale: { scale: { ...list([0, 1], [1, 3]), ease: (t) => t * t } } },
        { ease: (t, from, change, duration) => from + change * Math.sqrt(t / duration) },
      ),
      'stepped lists': behaviors({
        color: { color: { ...list([0, 'ff0000'], [0.15, '00ff00'], [0.7, '0000ff']), isStepped: true } },
        alpha: { alpha: { ...list([0, 1], [1, 0]), isStepped: true } },
        scale: { scale: { ...list([0, 1], [0.3, 2], [0.8, 3]), isStepped: true, ease: EASE } },
      }),
      'a list that starts late': behaviors({ scale: { scale: list([0.2, 2], [0.6, 3], [1, 1]) } }),
      'moveSpeedStatic, away from the origin': behaviors(MOVING, { pos: { x: 30, y: -20 } }),
      'a speed below zero': behaviors({ ...AIMED, moveSpeedStatic: { min: -200, max: -50 } }),
      moveSpeed: behaviors({ ...AIMED, moveSpeed: { speed: list([0, 400], [0.5, 250], [1, 300]), minMult: 0.3 } }),
      'moveSpeed from a standstill': behaviors({ ...AIMED, moveSpeed: { speed: list([0, 0], [1, 300]) } }),
      moveAcceleration: behaviors({ ...AIMED, moveAcceleration: FALLING }),
      'moveAcceleration that turns sprites': behaviors({
        rotation: { minStart: 200, maxStart: 260, minSpeed: 90, maxSpeed: 200, accel: 0 },
        moveAcceleration: { ...FALLING, rotate: true },
      }),
      'a top speed': behaviors({ ...AIMED, moveAcceleration: { ...FALLING, accel: { x: 0, y: 2000 }, maxSpeed: 220 } }),
      movePath: behaviors({
        ...AIMED,
        movePath: { path: 'sin(x / 12) * 30 + pow(x, 2) / 400', speed: list([0, 250], [1, 200]), minMult: 0.5 },
      }),
      'movePath as a function': behaviors({
        movePath: { path: (x) => 25 * Math.cos(x / 30), speed: list([0, 200], [1, 240]) },
      }),
      rotation: behaviors({
        ...MOVING,
        rotationStatic: undefined,
        rotation: { minStart: 10, maxStart: 70, minSpeed: -40, maxSpeed: 160, accel: 500 },
      }),
      'angles over a whole turn': behaviors({ ...MOVING, rotationStatic: { min: -90, max: 450 } }),
      noRotation: behaviors({ ...MOVING, noRotation: { rotation: 30 } }),
      'a rectangle': behaviors({ spawnShape: { type: 'rect', data: { x: -20, y: 10, w: 200, h: -50 } } }),
      'a torus': behaviors({ ...AIMED, ...torus({ x: 5, y: 9, radius: 80, innerRadius: 10 }) }),
      'a torus that aims': behaviors({ ...MOVING, ...torus({ radius: 80, innerRadius: 80, affectRotation: true }) }),
      'a torus that turns still sprites': behaviors({ ...AIMED, ...torus({ radius: 60, affectRotation: true }) }),
      'a chain': behaviors({ spawnShape: { type: 'polygonalChain', data: points([0, 0], [100, 0], [100, 30]) } }),
      'several chains': behaviors({
        spawnShape: { type: 'polygonalChain', data: [points([0, 0], [90, 20], [0, 50]), points([300, 0], [300, -60])] },
      }),
      'spokes at a distance': behaviors({ ...MOVING, spawnBurst: { start: 20, spacing: 5, distance: 40 } }, WAVES),
      'spokes backwards, past a whole turn': behaviors(
        { ...MOVING, spawnBurst: { start: 20, spacing: -17, distance: -9 } },
        WAVES,
      ),
      'a burst at random angles': behaviors({ ...MOVING, spawnBurst: { start: 0, spacing: 0, distance: 25 } }, WAVES),
      spawnChance: behaviors(MOVING, { frequency: 0.0103, particlesPerWave: 12, spawnChance: 0.4 }),
      'spawnChance in large waves': behaviors(MOVING, { ...WAVES, particlesPerWave: 90, spawnChance: 0.35 }),
      emitterLifetime: behaviors({ ...MOVING, ...FADING }, { emitterLifetime: 0.5 }),
      maxParticles: behaviors({ ...MOVING, ...FADING }, { maxParticles: 200 }),
      textureSingle: behaviors({ textureSingle: { texture: '3' } }),
      textureRandom: behaviors({ textureRandom: { textures: ['1', '2', '5'] } }),
      textureOrdered: behaviors({ textureOrdered: { textures: ['1', '2', '5'] } }),
      animatedSingle: behaviors({
        animatedSingle: { anim: { framerate: 17, loop: true, textures: ['0', { texture: '2', count: 3 }, '5'] } },
      }),
      animatedRandom: behaviors({
        ...MOVING,
        animatedRandom: {
          anims: [
            { framerate: -1, textures: ['0', '1', '2'] },
            { framerate: 9, textures: ['5', '3'] },
          ],
        },
      }),
      'animatedRandom in spokes': behaviors(
        {
          ...MOVING,
          spawnBurst: { start: 0, spacing: 4 },
          animatedRandom: {
            anims: [
              { framerate: -1, textures: ['1'] },
              { framerate: -1, textures: ['4'] },
            ],
          },
        },
        WAVES,
      ),
    }),
  )('%s', (_, config) => {
    expect(differences({ ...config, behaviors: config.behaviors.filter((entry) => entry.config) })).toEqual([]);
  });
});

const LEGACY = {
  ...STREAM,
  alpha: { start: 0.9, end: 0.2 },
  scale: { start: 0.3, end: 1.5, minimumScaleMultiplier: 0.5 },
  color: { start: '#ffd040', end: '#4010a0' },
  speed: { start: 320, end: 160, minimumSpeedMultiplier: 0.6 },
  startRotation: { min: 240, max: 330 },
  rotationSpeed: { min: 0, max: 120 },
  emitterLifetime: 0,
};

describe('the legacy formats agree with the library', () => {
  test.each(
    Object.entries({
      'a point': { spawnType: 'point', acceleration: { x: 0, y: 0 }, maxSpeed: 0, emitterLifetime: -1 },
      'a rectangle, eased': { spawnType: 'rect', spawnRect: { x: -50, y: 0, w: 80, h: 20 }, ease: EASE },
      'a circle, with noRotation': { spawnType: 'circle', spawnCircle: { x: 4, y: 0, r: 70 }, noRotation: true },
      'a ring': { spawnType: 'ring', spawnCircle: { x: 0, y: 0, r: 70, minR: 30 }, rotationAcceleration: -300 },
      'a burst': { ...WAVES, spawnType: 'burst', particleSpacing: 6, angleStart: 45, emitterLifetime: 0.3 },
      'a chain': { spawnType: 'polygonalChain', spawnPolygon: points([0, 0], [60, 60], [200, 60]) },
      'acceleration, which overrides the speed curve': { acceleration: { x: -300, y: 1200 }, maxSpeed: 400 },
      'a path': { extraData: { path: 'cos(x/15)*20' } },
      lists: {
        alpha: list([0, 0.5]),
        scale: list([0, 1], [0.3, 2], [1, 0.5]),
        minimumScaleMultiplier: 0.2,
        color: { ...list([0, 'ffffff'], [0.2, 'ff0000'], [1, '000000']), isStepped: true },
        speed: list([0, 200], [0.5, 300], [1, 100]),
        minimumSpeedMultiplier: 0.5,
      },
    }),
  )('%s', (_, settings) => {
    expect(differences({ ...LEGACY, ...settings })).toEqual([]);
  });

  test('an animation beside the config', () => {
    expect(differences(LEGACY, { textures: { framerate: 'matchLife', textures: ['4', '1', '2'] } })).toEqual([]);
  });

  test.each([
    [0.1, 0.001],
    [0.3, 0.1],
    [0.4, 0.1],
    [0.41, 0.2],
  ])('a life of %f s at %f s has as many waves', (emitterLifetime, frequency) => {
    const config = { lifetime: { min: 5, max: 5 }, emitterLifetime, frequency };
    expect(differences(config, { steps: [40], sample: 1 })).toEqual([]);
  });
});

test('the comparison notices a tenth more size, and sprites that ignore their direction', () => {
  const config = behaviors(MOVING);
  const [emitter] = fromPixi(config, { textureSize: 1.1 * TEXTURE_WIDTH }).effect.emitters;
  const effect = { dimensions: 2, emitters: [{ ...emitter, modules: [], rotation: { min: 200, max: 260 } }] };
  const faults = differences(config, { effect, steps: [11] }).join();
  expect(faults).toContain('mean size');
  expect(faults).toContain('spread of across');
});
