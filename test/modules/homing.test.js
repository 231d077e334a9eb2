import { DeathCause, ParticleWorld } from 'motes';
import { describe, expect, it } from 'vitest';
import { expectNear, holding, matrix, norm, positions, record, velocities } from './support.js';

const launch = (velocity, fields, settings, options) =>
  holding([[[0, 0, 0], velocity]], { modules: [{ type: 'homing', ...fields }], ...settings }, options);

function play({ world }, seconds, hz, each) {
  for (let i = 1; i <= Math.round(seconds * hz); i++) {
    each?.(i / hz);
    world.step(1 / hz);
  }
}

describe.each([30, 240])('homing at %d Hz', (hz) => {
  it('flies straight through the delay, and then on the circle of its turn rate', () => {
    const scene = launch([10, 0, 0], { target: [0, 1e5, 0], turnRate: 60, delay: 0.5 });
    play(scene, 1.5, hz);
    const radius = 10 / (Math.PI / 3);
    expectNear(positions(scene.emitter), [5 + radius * Math.sin(Math.PI / 3), radius / 2, 0], 0.005);
    expectNear(norm(velocities(scene.emitter)[0]), 10, 1e-3);
  });

  it.each([
    ['beside it, inside its turning circle', [10, 0, 0], [0, 1, 0]],
    ['straight behind it', [10, 0, 0], [-3, 0, 0]],
    ['straight behind it, along Z', [0, 0, 10], [0, 0, -3]],
    ['that it would jump over', [900, 0, 0], [20, 0, 0]],
  ])('reaches a target %s', (_, velocity, target) => {
    const scene = launch(velocity, { target, turnRate: 90, killRadius: 0.05 });
    const deaths = record(scene.emitter, 'death');
    play(scene, 5, hz);
    expect(deaths.map(({ cause }) => cause)).toEqual([DeathCause.arrival]);
    expectNear(Math.hypot(...deaths[0].position.map((part, axis) => part - target[axis])), 0.05, 1e-3);
  });

  it('with arriveIn, follows the one parabola that ends on the target, and stays', () => {
    const scene = launch([0, 8, 0], { target: [4, 0, 2], arriveIn: 1 }, { acceleration: [0, -9.81, 0] });
    play(scene, 0.5, hz);
    expectNear(positions(scene.emitter), [1, 2, 0.5], 1e-3);
    play(scene, 0.5, hz);
    expectNear(positions(scene.emitter), [4, 0, 2], 1e-3);
    play(scene, 0.5, hz);
    expectNear(positions(scene.emitter), [4, 0, 2], 1e-3);
  });

  it('arrives on time at a target that moves, though it lives for ever', () => {
    const fields = { arriveIn: 0.81, delay: 0.2, killRadius: 1e-4 };
    const scene = launch([3, 8, 0], fields, { lifetime: 'forever', drag: 1 });
    const deaths = record(scene.emitter, 'death');
    play(scene, 1, hz, (t) => scene.emitter.setModule(0, { target: [5 * Math.min(t, 0.81), 1, 0] }));
    expectNear([deaths[0].time, deaths[0].position], [0.81, 4.05, 1, 0], 2e-3);
  });

  it('takes its target in the world, in local space too', () => {
    const transform = matrix({ position: [1, 2, 3], degrees: 70, scale: [-2, 2, 2] });
    const scene = launch(
      [1, 0, 0],
      { target: [5, 5, 5], arriveIn: 0.5, killRadius: 1e-4 },
      { space: 'local' },
      { transform },
    );
    const deaths = record(scene.emitter, 'death');
    play(scene, 1, hz);
    expectNear(deaths[0].position, [5, 5, 5], 2e-3);
  });
});

it('homing refuses to arrive before it starts to steer', () => {
  const modules = [{ type: 'homing', delay: 1, arriveIn: 0.5 }];
  expect(() => new ParticleWorld().add({ emitters: [{ modules }] })).toThrow(/arriveIn/);
});
