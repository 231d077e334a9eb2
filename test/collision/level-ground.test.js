// A level ground in world space has a kernel of its own. Local space at the origin takes the general one.
import { expect, test } from 'vitest';
import { column, run, single } from '../support.js';

const STATE = ['positionX', 'positionY', 'positionZ', 'velocityX', 'velocityY', 'velocityZ', 'age'];

const cases = {
  bouncing: { collision: { ground: -1, bounce: 0.6, friction: 0.2, lifetimeLoss: 0.01 } },
  'coming to rest, and sliding': { collision: { ground: -1, bounce: 0, friction: 0.03 } },
  'starting inside': { collision: { ground: 0.3, bounce: 0.4 } },
  killing: { collision: { ground: -6, kill: true } },
  'pushed by a force': { collision: { ground: -1, bounce: 0.1, friction: 0.01 }, force: true },
  'y down': { collision: { ground: 1, groundNormal: [0, -1], bounce: 0.5, friction: 0.1 }, gravity: 9 },
};

function play(space, { collision, force, gravity = -9 }) {
  const { world, emitter } = single({
    space,
    rate: 301,
    lifetime: 50,
    speed: { min: 0, max: 5 },
    spread: 180,
    size: { min: 0, max: 0.4 },
    acceleration: force ? [0, 0, 0] : [0, gravity, 0],
    modules: [
      { type: 'collision', ...collision },
      { type: 'force', enabled: force === true, force: [0, gravity, 0] },
    ],
  });
  const events = [];
  emitter.on('collision', (hits) => {
    for (let i = 0; i < hits.count; i++)
      events.push([hits.id[i], hits.time[i], hits.positionY[i], hits.velocityY[i], hits.normalY[i], hits.collider[i]]);
  });
  run(world, 100);
  return {
    ids: column(emitter, 'id'),
    numbers: [...STATE.flatMap((name) => column(emitter, name)), ...events.flat()],
    hits: events.length,
  };
}

test.each(Object.keys(cases))('both kernels agree on %s', (name) => {
  const [level, general] = [play('world', cases[name]), play('local', cases[name])];
  expect(general.hits).toBeGreaterThan(50);
  expect([level.hits, level.ids]).toEqual([general.hits, general.ids]);
  expect(Math.max(...level.numbers.map((value, i) => Math.abs(value - general.numbers[i])))).toBeLessThan(1e-3);
});
