import { describe, expect, it } from 'vitest';
import { expectNear, positions, velocities } from '../modules/support.js';
import { run } from '../support.js';
import { arena, crate, mount, SURFACES } from './support.js';

const SHAPES = { ...SURFACES, 'closed mesh': [crate([4, 4, 4]), [0, -2, 0]] };

describe.each(Object.keys(SHAPES))('a trigger that is a %s', (name) => {
  const add = (colliders) => {
    const [options, offset] = SHAPES[name];
    return mount(colliders, name.split(' ').at(-1), { ...options, trigger: true, id: 1000 }, offset);
  };

  it.each([2, 30, 6000])('tells once of a particle that enters at %d units a second, and changes nothing', (speed) => {
    const options = { kill: true, stick: true, lifetimeLoss: 1 };
    const { world, emitter, colliders, hits } = arena(
      [
        [
          [0.01, 1, 0.01],
          [0, -speed, 0],
        ],
      ],
      options,
    );
    add(colliders);
    run(world, 120);
    expect(hits.length).toBe(1);
    expect(hits[0].collider).toBeGreaterThanOrEqual(1000);
    expectNear([hits[0].position, hits[0].normal, hits[0].time * speed], [0.01, 0, 0.01, 0, 1, 0, 1], 5e-3);
    expectNear([positions(emitter)[0][1] / (1 - 2 * speed), velocities(emitter)], [1, 0, -speed, 0]);
  });

  it('tells of a still particle that it moves over, and is not seen by rays', () => {
    const { world, emitter, colliders, hits } = arena([[[0.01, 1, 0.01]]]);
    add(colliders).pose({ position: [0, 1.5, 0] }, 0.5);
    expect(colliders.raycast([0, 5, 0], [0, -1, 0])).toBe(null);
    run(world, 60);
    expectNear(
      hits.map(({ time }) => time),
      [1 / 3],
      2e-3,
    );
    expectNear(positions(emitter), [0.01, 1, 0.01]);
  });

  // An open mesh has no inside, so a crossing counts from either side.
  it(
    name === 'mesh' ? 'tells of one that comes from below' : 'tells nothing of one that is born inside, or that leaves',
    () => {
      const { world, colliders, hits } = arena([
        [
          [0.01, -0.2, 0.01],
          [0, 1, 0],
        ],
      ]);
      add(colliders);
      run(world, 60);
      expect(hits.length).toBe(name === 'mesh' ? 1 : 0);
    },
  );
});

it('tells of triggers in the order entered, up to the wall or the ground that stops the particle', () => {
  for (const ground of [undefined, -5]) {
    const { world, colliders, hits } = arena(
      [
        [
          [0, 0, 0],
          [0, -900, 0],
        ],
      ],
      { kill: true, ground },
    );
    for (const id of [4, 7, 2, 3]) colliders.sphere({ id, position: [0, -id, 0], radius: 0.2, trigger: true });
    if (ground === undefined) colliders.plane({ id: -1, position: [0, -5, 0] });
    run(world, 2);
    expect(hits.map(({ collider }) => collider)).toEqual([2, 3, 4, -1]);
  }
});
