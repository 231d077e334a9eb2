// The manual's two worked uses of collision, with every result checked.
import { ParticleWorld } from 'motes';
import { Colliders } from 'motes/colliders';
import { expect, it } from 'vitest';
import {
  dot,
  expectNear,
  generator,
  minus,
  norm,
  plus,
  positions,
  record,
  times,
  unit,
  velocities,
} from '../modules/support.js';
import { column } from '../support.js';

it('rain splashes on waves in a y-down world', () => {
  const surfaceAt = (x) => 400 + 12 * Math.sin(x / 40);
  const slopeAt = (x) => (12 / 40) * Math.cos(x / 40);
  const world = new ParticleWorld();
  world.addCollisionProvider({
    collide(c) {
      for (let i = 0; i < c.count; i++) {
        const x = c.positionX[i];
        const y = surfaceAt(x);
        if (c.isAlive(i) && c.positionY[i] + c.radius[i] > y) c.hit(i, x, y, 0, slopeAt(x), -1, 0, 7);
      }
    },
  });
  const modules = [
    { type: 'box', size: [800, 0] },
    { type: 'collision', providers: true, kill: true },
    { type: 'subEmitter', on: 'collision', emitter: 'spray', count: 4, alignToNormal: true },
  ];
  const effect = world.add({
    dimensions: 2,
    emitters: [
      {
        rate: 300,
        duration: 1.001,
        loop: false,
        lifetime: 2,
        position: [400, 0],
        direction: [0, 1],
        speed: 500,
        size: 2,
        modules,
      },
      { name: 'spray', lifetime: 9, speed: 100, spread: 35 },
    ],
  });
  const [drops, spray] = effect.emitters;
  const hits = record(drops, 'collision');
  for (let frame = 0; frame < 120; frame++) world.update(1 / 60);

  expect([hits.length, drops.count, spray.count]).toEqual([300, 0, 1200]);
  for (const {
    id,
    time,
    position: [x, y],
    normal,
    collider,
  } of hits) {
    expectNear(y, surfaceAt(x) - 1, 0.06);
    expectNear(time, (id + 1) / 300 + y / 500);
    expectNear([normal, collider], [unit([slopeAt(x), -1, 0]), 7]);
  }
  for (const [i, velocity] of velocities(spray).entries()) {
    expect(dot(unit(velocity), hits[i >> 2].normal)).toBeGreaterThan(Math.cos((35.01 * Math.PI) / 180));
    expect(velocity[2]).toBe(0);
  }
});

it('5,000 projectiles are each credited to their shooter and their moving target, with sparks along the normal', () => {
  const world = new ParticleWorld();
  const modules = [
    { type: 'collision', providers: true, kill: true },
    { type: 'subEmitter', on: 'collision', emitter: 'sparks', count: 2, alignToNormal: true },
  ];
  const effect = world.add({
    emitters: [
      { capacity: 5000, lifetime: 2, size: 0.1, modules },
      { name: 'sparks', lifetime: 9, speed: 3 },
    ],
  });
  const [bullets, sparks] = effect.emitters;
  const centerAt = (target, time) => [10 * target, (target - 4) * time, -80];
  const colliders = new Colliders(world);
  const targets = Array.from({ length: 10 }, (_, id) => colliders.sphere({ id, position: centerAt(id, 0) }));

  const random = generator(6);
  const orders = Array.from({ length: 5000 }, () => ({
    shooter: Math.floor(8 * random()),
    target: Math.floor(10 * random()),
  }));
  for (const { shooter, target } of orders) {
    const position = [12 * shooter, 0, 0];
    const flight = 0.05 + 0.3 * random();
    const aim = plus(centerAt(target, flight), [random() - 0.5, random() - 0.5, 0]);
    bullets.emit(1, { position, velocity: times(minus(aim, position), 1 / flight), tag: shooter });
  }

  const hits = record(bullets, 'collision');
  const sparkStarts = [];
  for (let frame = 1; frame <= 10; frame++) {
    for (const target of targets) target.moveTo(centerAt(target.id, frame * 0.04), 0.04);
    for (let half = 0; half < 2; half++) {
      world.step(0.02);
      sparkStarts.push(...positions(sparks).slice(sparkStarts.length));
    }
  }

  expect([hits.length, bullets.count, sparks.count, sparks.dropped]).toEqual([5000, 0, 10000, 0]);
  expect(hits.toSorted((a, b) => a.id - b.id).map((hit) => ({ shooter: hit.tag, target: hit.collider }))).toEqual(
    orders,
  );
  const offsets = hits.map((hit) => minus(hit.position, centerAt(hit.collider, hit.time)));
  expectNear(offsets.map(norm), Array(5000).fill(1.05), 1e-3);
  expectNear(
    velocities(sparks),
    offsets.map((offset) => Array(2).fill(times(unit(offset), 3))),
    2e-3,
  );
  expectNear(
    sparkStarts,
    hits.map((hit) => [hit.position, hit.position]),
  );
  expect(column(sparks, 'tag')).toEqual(hits.flatMap((hit) => [hit.tag, hit.tag]));
});
