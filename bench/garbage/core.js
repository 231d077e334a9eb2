// Steady frames of the core. Each function sets a scene, and returns the frames to measure in it by name.
import assert from 'node:assert/strict';
import { defineModule, field, ParticleWorld } from 'motes';
import { Colliders } from 'motes/colliders';
import { create } from '../contenders/motes.js';
import { sceneOf } from '../scenes.js';

export function fountain() {
  return { 'A frame of `fountain`': create(sceneOf('fountain', 1000)).frame };
}

export function calls() {
  const sway = defineModule({
    type: 'test.sway',
    fields: { push: field.vector([0.5, 0]), fade: field.curve(0.5) },
    attributes: ['heat'],
    update({ particles, deltaTime }, { push, fade }) {
      const { count, velocityX, age } = particles;
      for (let i = 0; i < count; i++) velocityX[i] += push[0] * fade.sample(age[i]) * deltaTime;
    },
    onEmit({ particles, random }, _, first, count) {
      const { heat } = particles.custom;
      for (let i = first; i < first + count; i++) heat[i] = random.range(0.5, 1.5);
    },
  });

  const world = new ParticleWorld({ modules: [sway] });
  const fixed = new ParticleWorld({ fixedStep: 0.007 });
  const stream = { capacity: 500, rate: 300, lifetime: 0.1, speed: 3, spread: 30, inheritVelocity: 0.5 };
  const modules = [{ type: sway.type }, { type: 'collision', ground: 0 }, { type: 'subEmitter', emitter: 'child' }];
  const effect = world.add({ emitters: [stream, { ...stream, modules }, { ...stream, name: 'child' }] });
  fixed.add({ emitters: [stream] });
  const [plain, hooked] = effect.emitters;
  hooked.on('death', () => {});
  world.wind = [0.5, 0, 0];

  const matrix = Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.5, 0, 0, 1);
  const offset = [0.5, 0, 0];
  const shot = { position: [0.5, 1, 2], direction: { x: 0.5, y: 1.5, z: 2.5 }, tag: 7 };
  const view = { sortFrom: [0.5, 1, 2], velocity: true };

  return {
    '`step`, with a plugin, a listener and children': () => world.step(0.0125),
    '`update`, with and without a fixed step'() {
      world.update(0.045);
      fixed.update(0.016);
    },
    '`emit`'() {
      plain.emit(1);
      hooked.emit(2, shot);
      world.step(0.0125);
    },
    '`setTransform`, `setPosition` and `teleport`'() {
      matrix[12] = -matrix[12];
      effect.setTransform(matrix, offset);
      effect.setPosition(1.5, 2.5, 3.5);
      effect.teleport(matrix);
    },
    '`instances`'() {
      plain.instances();
      hooked.instances(view);
    },
  };
}

export function busy() {
  const jitter = defineModule({
    type: 'bench.jitter',
    attributes: ['heat'],
    update({ particles: { count, custom }, random }) {
      for (let i = 0; i < count; i++) custom.heat[i] += random.range(0, 1);
    },
  });
  const world = new ParticleWorld({ modules: [jitter] });
  const modules = [
    { type: 'bench.jitter' },
    { type: 'collision', providers: true, kill: true },
    { type: 'subEmitter', on: 'collision', emitter: 'sparks' },
  ];
  const effect = world.add({
    emitters: [
      { rate: 60, capacity: 500, speed: 3, size: 0, acceleration: [0, -20, 0], modules },
      { name: 'sparks', lifetime: 0.2, capacity: 500 },
    ],
  });
  world.addCollisionProvider({
    collide(c) {
      for (let i = 0; i < c.count; i++) if (c.positionY[i] < 0) c.hit(i, c.positionX[i], 0, c.positionZ[i], 0, 1, 0);
    },
  });
  const [shots, sparks] = effect.emitters;
  shots.on('collision', () => {});
  const matrix = Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0.5, 0, 1);
  const shot = { velocity: [0.5, 2.5, 0], tag: 7 };
  const drawing = { sortFrom: [1.5, 2, 3], velocity: true };
  const frame = () => {
    matrix[12] = (matrix[12] + 0.01) % 1;
    effect.setTransform(matrix);
    shots.emit(1, shot);
    world.update(1 / 60);
    shots.instances(drawing);
    sparks.instances();
  };
  return { 'A moving transform, `emit`, a hook, a provider, events, children and sorting': frame };
}

export function movingColliders() {
  const world = new ParticleWorld();
  const spray = { rate: 200, size: 0.1, speed: 5, spread: 180, position: [0, 1, 0], acceleration: [0, -10, 0] };
  const [emitter] = world.add({ emitters: [{ ...spray, modules: [{ type: 'collision', providers: true }] }] }).emitters;
  const colliders = new Colliders(world);
  colliders.plane();
  const ball = colliders.sphere();
  const box = colliders.box();
  colliders.tileGrid({ tiles: [1, 0, 1, 0, 0, 1], columns: 3, position: [1.5, 0] });
  const hit = new Uint8Array(10);
  emitter.on('collision', ({ count, collider }) => {
    for (let i = 0; i < count; i++) hit[collider[i]] = 1;
  });

  const position = Float64Array.of(0, 1, 1.5);
  const matrix = Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1);
  let step = 0;
  function frame() {
    position[0] = matrix[14] = Math.abs((step++ % 100) - 50) / 50;
    ball.moveTo(position, 1 / 60);
    box.setTransform(matrix, 1 / 60);
    world.step(1 / 60);
  }
  for (let i = 0; i < 2000; i++) frame();
  assert.deepEqual([...hit.subarray(1, 5)], [1, 1, 1, 1], 'every collider should be hit');
  return { 'A step among moving colliders': frame };
}
