// Each case is saved by Babylon.js, and then played both by it and by Motes.
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import { SubEmitter, SubEmitterType } from '@babylonjs/core/Particles/subEmitter.js';
import { fromBabylon } from 'motes/import';
import { expect, test } from 'vitest';
import { expectNear } from '../modules/support.js';
import { randomSystem, SHAPES, saved } from './babylon-files.js';
import { playBabylon } from './babylon-library.js';
import { everyFrame, frameMismatches, mismatches, playMotes } from './crowds.js';

function play(json, plan, options) {
  const { effect, warnings } = fromBabylon(json, options);
  expect(warnings.map(({ message }) => message)).toEqual([]);
  return [playBabylon(json, plan), playMotes(effect, plan)];
}

test.each(SHAPES.map((shape, seed) => [shape, seed]))('a random system with a %s emitter', (_, seed) => {
  expect(mismatches(...play(randomSystem(seed), { copies: 1, fps: 60, times: [0.3, 0.55, 0.9] }))).toEqual([]);
});

test('a burst is born as the first frame ends, and falls as it does frame by frame', () => {
  const json = saved((system) => {
    Object.assign(system, { manualEmitCount: 1, gravity: new Vector3(0, -20, 0), updateSpeed: 0.02 });
    system.createPointEmitter(new Vector3(1, 0, 0), new Vector3(1, 0, 0));
  });
  const [theirs, ours] = play(json, { copies: 1, fps: 60, times: [1 / 60, 0.1, 0.5] }).map((seen) =>
    seen.map(([[{ position }]]) => position),
  );
  expectNear(ours, theirs, 0.002);
});

test.each([
  ['a flash that fills its capacity', { emitRate: 400, updateSpeed: 0.0167, targetStopDuration: 0.2, _capacity: 40 }],
  ['a few', { emitRate: 10 }],
  ['a few that rounding brings early', { emitRate: 5 }],
  ['a few at uneven gaps', { emitRate: 37 }],
  ['a full system', { emitRate: 250, _capacity: 30 }],
  ['a prewarmed system', { emitRate: 30, preWarmCycles: 47 }],
  ['a prewarmed system that ends', { emitRate: 400, preWarmCycles: 40, targetStopDuration: 0.605 }],
  ['a few that nearly fill it', { emitRate: 5, _capacity: 2, minLifeTime: 0.249, maxLifeTime: 0.2491 }],
  ['a late system', { emitRate: 130, startDelay: 100 }],
  ['a long-lived crowd', { emitRate: 400, minLifeTime: 1.5, maxLifeTime: 1.5 }],
  ['one in ten seconds', { emitRate: 0.1 }],
  [
    'lives and sizes over the duration',
    { emitRate: 300, updateSpeed: 0.02, targetStopDuration: 0.31 },
    (system) => {
      system.addLifeTimeGradient(0, 0.21).addLifeTimeGradient(1, 0.83);
      system.addStartSizeGradient(0, 0.2).addStartSizeGradient(1, 3);
    },
  ],
])('%s is the same in every frame', (_, settings, more) => {
  const json = saved((system) => {
    Object.assign(system, { minLifeTime: 0.3, maxLifeTime: 0.3, _capacity: 1000, ...settings });
    system.createPointEmitter(new Vector3(0, 1, 0), new Vector3(0, 1, 0));
    more?.(system);
  });
  expect(frameMismatches(...play(json, { copies: 1, fps: 60, times: everyFrame(170) }))).toEqual([]);
});

test("a gradient that starts late has its second key's value until then, with a warning", () => {
  const json = saved((system) => {
    Object.assign(system, { manualEmitCount: 1, _capacity: 1, minLifeTime: 1.21, maxLifeTime: 1.21 });
    system.createPointEmitter(new Vector3(0, 1, 0), new Vector3(0, 1, 0));
    system.addSizeGradient(0.5, 3).addSizeGradient(1, 0.2);
  });
  const { effect, warnings } = fromBabylon(json);
  const plan = { copies: 1, fps: 60, times: [1 / 60, 0.1, 0.9, 1.1, 1.8] };
  expect(warnings.map(({ path }) => path)).toEqual(['sizeGradients']);
  expect(frameMismatches(playBabylon(json, plan), playMotes(effect, plan))).toEqual([]);
});

test.each([
  ['from the first cell, twice', { endSpriteCellID: 10, spriteCellChangeSpeed: 2 }],
  [
    'from a later cell, once',
    { startSpriteCellID: 5, endSpriteCellID: 14, spriteCellChangeSpeed: 1.5, spriteCellLoop: false },
  ],
])('a sheet plays %s, while the sprite spins', (_, cells) => {
  const json = saved((system) => {
    Object.assign(system, {
      isAnimationSheetEnabled: true,
      spriteCellWidth: 32,
      spriteCellHeight: 16,
      manualEmitCount: 1,
      ...cells,
    });
    system.addAngularSpeedGradient(0, 1).addAngularSpeedGradient(1, 3);
  });
  Object.assign(json, { textureName: 'sheet.png', invertY: false });
  const plan = { copies: 1, fps: 60, times: [0.2, 0.55, 0.95, 1.4] };
  const images = { 'sheet.png': { width: 128, height: 64 } };
  const [theirs, ours] = play(json, plan, { images }).map((seen) =>
    seen.map(([[{ frame, rotation }]]) => [frame, rotation]),
  );
  expectNear(ours, theirs, 0.01);
});

test.each([
  ['END', { manualEmitCount: 60 }],
  ['ATTACHED', { emitRate: 300 }],
])('an %s sub-emitter', (type, settings) => {
  const json = saved((system, scene) => {
    const child = Object.assign(new ParticleSystem('child', 500, scene), {
      minEmitPower: 2,
      maxEmitPower: 3,
      ...settings,
    });
    child.createSphereEmitter(0.3);
    const link = Object.assign(new SubEmitter(child), { type: SubEmitterType[type], inheritedVelocityAmount: 1 });
    Object.assign(system, { manualEmitCount: 60, minLifeTime: 0.3, maxLifeTime: 0.3, subEmitters: [link] });
    system.createPointEmitter(new Vector3(1, 2, 3), new Vector3(1.2, 2.2, 3.2));
  });
  // Babylon.js starts a child a step after its event, and Motes at once, so the steps are short.
  const children = play(json, { copies: 1, fps: 240, times: [0.4, 0.7, 1] }).map((seen) =>
    seen.map(([, all]) => [all]),
  );
  expect(mismatches(...children)).toEqual([]);
});
