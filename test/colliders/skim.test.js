// A particle that is near one still mesh and nothing else takes a short cut. A trigger round everything denies it that.
import { ParticleWorld } from 'motes';
import { Colliders } from 'motes/colliders';
import { expect, test } from 'vitest';
import { matrix } from '../modules/support.js';
import { column, run } from '../support.js';
import { sheet } from './support.js';

const STATE = ['id', 'positionX', 'positionY', 'positionZ', 'velocityX', 'velocityY', 'velocityZ', 'rotation'];
const hills = sheet(4, 24, (x, z) => 0.3 * Math.sin(2 * x) * Math.cos(z)).mesh;

const cases = {
  'rough hills': {},
  'smooth hills': { collision: { friction: 0 } },
  'a flat floor': { mesh: sheet(4, 8).mesh, collision: { friction: 0.02, spinFriction: 0.1 } },
  'the backs of triangles': { transform: matrix({ axis: [1, 0, 0], degrees: 180 }) },
  'a turned mesh': { transform: matrix({ position: [0.3, -0.4, 0.1], axis: [1, 3, 2], degrees: 20 }) },
  'a sheared mirror image': { transform: [1.5, 0.1, 0, 0, 0.3, 0.5, 0, 0, 0.4, 0, -0.8, 0, 0, 0, 0, 1] },
  'valleys that a ground fills': { modules: [{ type: 'collision', ground: -0.1 }], collision: { friction: 0.02 } },
  'a ball in the way': { ball: { position: [0.8, 0.2, 0], radius: 0.5 }, collision: { friction: 0.02 } },
  'points in the wind': { settings: { size: 0, drag: 2 } },
  'a local space': { settings: { space: 'local' } },
  'a push': { modules: [{ type: 'force', force: [2, -3, 0] }] },
  sticking: { collision: { stick: true } },
};

function play({ mesh = hills, transform, ball, collision, modules = [], settings }, hasTrigger) {
  const world = new ParticleWorld({ seed: 7 });
  const colliders = new Colliders(world);
  world.wind = [1, 0, 0.5];
  colliders.mesh({ ...mesh, transform });
  if (ball) colliders.sphere(ball);
  if (hasTrigger) colliders.box({ size: [1000, 1000, 1000], trigger: true });
  const shared = { rate: 400, lifetime: 1.5, speed: 1, spread: 180, angularVelocity: 90, size: { min: 0, max: 0.2 } };
  const falling = { position: [0, 0.8, 0], acceleration: [0, -10, 0] };
  const colliding = { type: 'collision', providers: true, bounce: 0.2, friction: 0.3, ...collision };
  const all = [{ type: 'box', size: [5, 0, 5] }, ...modules, colliding];
  const [emitter] = world.add({ emitters: [{ ...shared, ...falling, ...settings, modules: all }] }).emitters;
  const hits = [];
  emitter.on('collision', ({ count, id, time, normalX }) => {
    for (let i = 0; i < count; i++) hits.push([id[i], time[i], normalX[i]]);
  });
  run(world, 120);
  return { hits, state: STATE.map((name) => column(emitter, name)) };
}

test.each(Object.keys(cases))('the short cut changes no bit with %s', (name) => {
  const [short, general] = [play(cases[name], false), play(cases[name], true)];
  expect(general.hits.length).toBeGreaterThan(300);
  expect(short).toEqual(general);
});
