import { Vector3 as BabylonVector3 } from '@babylonjs/core/Maths/math.vector.js';
import { ParticleWorld } from 'motes';
import { Colliders } from 'motes/colliders';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';

// These have a `length` method, which must not get them taken for lists.
test.each([
  ['three.js', Vector3],
  ['Babylon.js', BabylonVector3],
])("%s's vectors place an effect, and place and size a collider", (_, Vector) => {
  const world = new ParticleWorld();
  new Colliders(world).box({ position: new Vector(1, -1, 3), size: new Vector(2, 4, 2) });
  const emitter = {
    rate: 0,
    bursts: [{ time: 0, count: 1 }],
    lifetime: 9,
    speed: 0,
    acceleration: [0, -10, 0],
    modules: [{ type: 'collision', providers: true, bounce: 0, radiusScale: 0 }],
  };
  const effect = world.add({ emitters: [emitter] }, { offset: new Vector(1, 2, 3) });
  for (let step = 0; step < 120; step++) world.step(1 / 60);
  const [x, y, z] = effect.emitters[0].instances().positionSize;
  expect([x, z]).toEqual([1, 3]);
  expect(y).toBeCloseTo(1, 2);
});
