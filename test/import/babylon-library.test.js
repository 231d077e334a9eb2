// Each case is saved by Babylon.js, and then played both by it and by Motes.
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import { SubEmitter, SubEmitterType } from '@babylonjs/core/Particles/subEmitter.js';
import { fromBabylon } from 'motes/import';
import { expect, test } from 'vitest';
import { expectNear } from '../modules/support.js';
import { randomSystem, SHAPES, saved } from './babylon-files.js';
import { playBabylon } from './babylon-library.js';
import { mismatches, playMotes } from './crowds.js';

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
