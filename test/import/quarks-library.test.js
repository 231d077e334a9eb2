// Each case is saved by three.quarks, and then played both by it and by Motes.
import { fromQuarks } from 'motes/import';
import { BoxGeometry, Quaternion, Vector3 } from 'three';
import * as Q from 'three.quarks';
import { describe, expect, test } from 'vitest';
import { expectNear, mean } from '../modules/support.js';
import { everyFrame, frameMismatches, mismatches, playMotes } from './crowds.js';
import { askew, between, bezier, burst, constant, gradient, rgba, saved, system, vector } from './quarks-files.js';
import { playQuarks } from './quarks-library.js';

const PLAN = { copies: 1, fps: 60, times: [0.15, 0.4, 0.75] };

function play(json, plan = PLAN) {
  const { effect, warnings } = fromQuarks(json);
  expect(warnings.map(({ message }) => message)).toEqual([]);
  return [playQuarks(json, plan), playMotes(effect, plan)];
}

const expectAlike = (json, plan) => expect(mismatches(...play(json, plan))).toEqual([]);

const stream = { emissionBursts: [], emissionOverTime: constant(8000) };
const acting = (...behaviors) => ({ behaviors });

const SHAPES = {
  point: { shape: new Q.PointEmitter() },
  'part of a sphere': { shape: new Q.SphereEmitter({ radius: 2, arc: 2, thickness: 0.7 }) },
  hemisphere: { shape: new Q.HemisphereEmitter({ radius: 2 }) },
  'part of a circle': { shape: new Q.CircleEmitter({ radius: 2, arc: 4 }) },
  'wide cone': { shape: new Q.ConeEmitter({ radius: 1, angle: 1.4, arc: 2.5, thickness: 0.8 }) },
  donut: { shape: new Q.DonutEmitter({ radius: 2, donutRadius: 0.8, arc: 3 }) },
  rectangle: { shape: new Q.RectangleEmitter({ width: 4, height: 1, thickness: 0.6 }) },
  grid: { shape: new Q.GridEmitter({ width: 4, height: 2, column: 3, row: 2 }) },
  'sweeping cone': { ...stream, shape: new Q.ConeEmitter({ radius: 1, mode: Q.EmitterMode.Loop, thickness: 0.2 }) },
  'swinging circle': {
    ...stream,
    shape: new Q.CircleEmitter({ radius: 1, arc: 2, mode: Q.EmitterMode.PingPong, speed: constant(2) }),
  },
  spokes: { shape: new Q.SphereEmitter({ radius: 1, arc: 2, mode: Q.EmitterMode.Burst }) },
};

const FORCES = {
  pushes: acting(
    new Q.ApplyForce(vector(0, 2, 1), constant(4)),
    new Q.ForceOverLife(bezier(0, 9, 9, 0), constant(-5), between(0, 9)),
  ),
  gravity: acting(new Q.GravityForce(vector(6, 3, -4), 200)),
  orbit: acting(new Q.OrbitOverLife(bezier(0, 3, 4, 1), vector(0, 1, 0))),
  'limit and pace': acting(new Q.LimitSpeedOverLife(constant(1), 0.2), new Q.SpeedOverLife(bezier(2, 1, 1, 0))),
};

const OTHERS = {
  'colours between gradients': {
    startColor: new Q.RandomColor(rgba(1, 0.5, 1), rgba(0.5, 1, 1, 0.6)),
    ...acting(
      new Q.ColorOverLife(
        new Q.RandomColorBetweenGradient(gradient([1, 0, 0], [0, 0, 1]), gradient([0, 1, 0], [1, 1, 0], 1)),
      ),
    ),
  },
  'sizes by axis': {
    startSize: new Q.Vector3Function(between(1, 2), constant(0.3), constant(1)),
    ...acting(
      new Q.SizeOverLife(bezier(9, 9, 9, 9)),
      new Q.SizeOverLife(new Q.Vector3Function(bezier(1, 2, 1, 0), constant(2), constant(1))),
    ),
  },
  'looks by speed': {
    shape: new Q.SphereEmitter({ radius: 1 }),
    emissionBursts: [burst(16000)],
    ...acting(
      new Q.SizeBySpeed(bezier(0, 1, 2, 4), between(1, 3.5)),
      new Q.ColorBySpeed(gradient([1, 0, 0], [0, 1, 0]), between(0, 5)),
    ),
  },
  'values over the loop': {
    ...stream,
    looping: true,
    prewarm: true,
    duration: 0.5,
    emissionOverTime: bezier(0, 9000, 9000, 2000),
    startSpeed: bezier(1, 2, 3, 6),
    startSize: bezier(1, 1, 0.5, 0.2),
  },
  'bursts that repeat only with the loop': {
    looping: true,
    duration: 0.5,
    emissionBursts: [burst(3000, 0.05), burst(900, 0.3)],
  },
};

describe.each([false, true])('in a turned and scaled tree, with worldSpace %s', (worldSpace) => {
  const cases = Object.entries({ ...SHAPES, ...FORCES }).filter(
    ([name], i) => name in FORCES || i % 2 === Number(worldSpace),
  );
  test.each(cases)('%s', (_, settings) => expectAlike(saved([system({ ...settings, worldSpace })], askew)));
});

test.each(Object.entries(OTHERS))('%s', (_, settings) => expectAlike(saved([system(settings)])));

test.each([true, false])('a slow stream starts at once, with looping %s', (looping) => {
  const json = saved([
    system({ looping, emissionBursts: [burst(2, 0.2)], emissionOverTime: constant(2), startLife: constant(0.9) }),
  ]);
  const counts = play(json, { ...PLAN, times: [0.05, 0.3, 0.6, 0.95, 1.3, 1.7] }).map((seen) =>
    seen.map(([all]) => all.length),
  );
  expect(counts[1]).toEqual(counts[0]);
});

test.each([0, 0.05, 0.11, 0.4])('a flash at %d s is the same in every frame', (time) => {
  const behaviors = [new Q.SizeOverLife(bezier(1, 3, 2, 0)), new Q.ColorOverLife(gradient([1, 0, 0], [0, 0, 1]))];
  const flash = { emissionBursts: [burst(1, time)], startLife: constant(0.2), startSize: constant(1), behaviors };
  const times = Array.from({ length: 40 }, (_, frame) => (frame + 1) / 60);
  const [theirs, ours] = play(saved([system(flash)]), { ...PLAN, times }).map((seen) =>
    seen.map(([[one]]) => (one ? [one.size[0] / 2, ...one.color] : Array(5).fill(-1))),
  );
  expectNear(ours, theirs, 0.02);
});

test.each([8, 40, 60])('a stream of %d a second shows each birth in its own frame', (rate) => {
  const json = saved([system({ emissionBursts: [], emissionOverTime: constant(rate), duration: 2 })]);
  const times = [1, 2, 3, 5, 6, 8, 9, 12].map((frame) => frame / 60);
  const [theirs, ours] = play(json, { ...PLAN, times }).map((seen) => seen.map(([all]) => all.length));
  expect(ours).toEqual(theirs);
});

describe('a jet is the same in every frame', () => {
  const jet = (rate, life, settings) =>
    saved([
      system({
        shape: new Q.ConeEmitter({ radius: 0, angle: 0 }),
        emissionBursts: [],
        emissionOverTime: typeof rate === 'number' ? constant(rate) : rate,
        startLife: constant(life),
        startSpeed: constant(3),
        startSize: constant(1),
        behaviors: [new Q.SizeOverLife(bezier(1, 2, 1, 0.2))],
        ...settings,
      }),
    ]);
  const loop = (duration, more) => ({ looping: true, duration, ...more });

  test.each([
    ['one at a time', jet(1, 1, loop(1))],
    ['sparse', jet(3, 0.3, loop(0.4))],
    ['short-lived', jet(40, 0.12, loop(1))],
    ['several in a frame', jet(100, 0.35, { duration: 0.5 })],
    ['prewarmed', jet(50, 0.2, loop(0.33, { prewarm: true }))],
    ['beside a burst', jet(90, 0.4, loop(0.5, { emissionBursts: [burst(5)] }))],
    ['by a curve', jet(bezier(0, 200, 30, 80), 0.3)],
    ['with starting values that end at 0', jet(200, 1, { duration: 0.2, startSpeed: bezier(1, 2, 3, 6) })],
    ['of bursts, in a loop of no whole number of frames', jet(0, 0.1, loop(0.33, { emissionBursts: [burst(1)] }))],
    ['of bursts that rounding moves', jet(0, 0.1, loop(1, { emissionBursts: [burst(1, 0.5)] }))],
  ])('%s', (_, json) => expect(frameMismatches(...play(json, { ...PLAN, times: everyFrame(190) }))).toEqual([]));

  test.each([20, 45, 200])('and keeps its rate of %d when it lives long', (rate) => {
    const json = jet(rate, 4, loop(5));
    expect(fromQuarks(json).effect.emitters[0].rate).toBe(rate);
    expect(frameMismatches(...play(json, { ...PLAN, times: everyFrame(300) }))).toEqual([]);
  });
});

test('the last of a burst to die have the right size', () => {
  const behaviors = [new Q.SizeOverLife(bezier(1, 0.95, 0.75, 0))];
  const json = saved([system({ emissionBursts: [burst(20000)], startLife: between(0.2, 0.6), behaviors })]);
  const [theirs, ours] = play(json, { ...PLAN, times: [0.5] }).map(([[all]]) => mean(all.map(({ size }) => size[0])));
  expect(Math.abs(ours / theirs - 1)).toBeLessThan(0.05);
});

test('an infinite slope, which is saved as null', () => {
  const json = saved([system({ behaviors: [new Q.SizeOverLife(bezier(1, Infinity, Infinity, 2))] })]);
  expectAlike(json);
});

test('an older file plays as in the latest release', () => {
  const fade = new Q.ColorOverLife(new Q.ColorRange(rgba(1, 0, 0), rgba(0, 0, 1)));
  const json = saved([system({ shape: new Q.SphereEmitter({ radius: 1 }), behaviors: [fade] })], askew);
  json.object.children[0].ps.version = '1.0';
  expectAlike(json);
});

test('the surface of a mesh', () => {
  const geometry = new BoxGeometry(4, 1, 2);
  const json = saved([system({ instancingGeometry: geometry, renderMode: Q.RenderMode.Mesh })], askew);
  json.object.children[0].ps.shape = { type: 'mesh_surface', geometry: geometry.uuid };
  expectAlike(json);
});

test.each(['Death', 'Birth'])('children at %s', (mode) => {
  const child = system({ onlyUsedByOther: true, worldSpace: true, emissionBursts: [burst(2)], duration: 0.02 });
  const parent = system({ emissionBursts: [burst(16000)], startLife: between(0.1, 0.5) });
  parent.addBehavior(new Q.EmitSubParticleSystem(parent, false, child.emitter, Q.SubParticleEmitMode[mode], 0.5));
  // three.quarks starts a child a step after its parent's birth, and Motes at once, so those steps are short.
  expectAlike(saved([parent, child], askew), { ...PLAN, fps: mode === 'Birth' ? 240 : 60, times: [0.3, 0.55] });
});

test('tiles and spin', () => {
  const behaviors = [new Q.FrameOverLife(bezier(3, 8, 9, 14)), new Q.RotationOverLife(bezier(0, 1, 2, 3))];
  const json = saved([system({ uTileCount: 4, vTileCount: 4, startRotation: between(0, 1), behaviors })]);
  Object.assign(json, { textures: [{ uuid: 't', image: 'i' }], images: [{ uuid: 'i', url: 'sheet.png' }] });
  json.materials[0].map = 't';
  const [theirs, ours] = play(json).map((seen) =>
    seen.map(([all]) => [mean(all.map(({ frame }) => frame / 2)), mean(all.map(({ rotation }) => rotation))]),
  );
  expectNear(ours, theirs, 0.07);
});

test.each([
  [
    'Euler angles in another order',
    { startRotation: new Q.EulerGenerator(constant(0.3), constant(1), constant(-2), 'ZXY') },
  ],
  ['an axis', { startRotation: new Q.AxisAngleGenerator(vector(0.6, 0, 0.8), constant(2)) }],
  [
    'a spin',
    {
      startRotation: constant(1),
      ...acting(new Q.Rotation3DOverLife(new Q.AxisAngleGenerator(vector(0, 0, 1), constant(3)))),
    },
  ],
])('a mesh is turned by %s', (_, settings) => {
  const json = saved(
    [
      system({
        renderMode: Q.RenderMode.Mesh,
        worldSpace: true,
        emissionBursts: [burst(1)],
        startLife: constant(1),
        ...settings,
      }),
    ],
    (object) => object.rotation.set(0.4, -1.1, 0.7),
  );
  const [theirs, ours] = play(json).map((seen) => seen[2][0][0]);
  expect(new Quaternion(...theirs.rotation).angleTo(new Quaternion(...ours.orientation))).toBeLessThan(0.02);
});

test('a mesh with no rotation faces outward from a sphere', () => {
  const json = saved([
    system({
      renderMode: Q.RenderMode.Mesh,
      emissionBursts: [burst(20)],
      shape: new Q.SphereEmitter(),
      startSpeed: constant(0),
    }),
  ]);
  const [theirs, ours] = play(json).map((seen) => seen[0][0]);
  for (const { position, orientation, rotation } of [...theirs, ...ours]) {
    const back = new Vector3(0, 0, -1).applyQuaternion(new Quaternion(...(orientation ?? rotation)));
    expect(back.angleTo(new Vector3(...position))).toBeLessThan(0.01);
  }
});
