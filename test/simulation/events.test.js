import { DeathCause } from 'motes';
import { describe, expect, it } from 'vitest';
import { expectNear, holding, record } from '../modules/support.js';
import { run, single } from '../support.js';

describe('birth events', () => {
  it('tell the moment, place and velocity of each birth, by schedule or by emit', () => {
    const { world, emitter } = single({ rate: 4, position: [1, 0, 0], speed: 2, capacity: 9 });
    const births = record(emitter, 'birth');
    emitter.emit(1, { position: [5, 5, 5], tag: 7 });
    expect(births).toEqual([]);
    world.step(0.6);
    expectNear(
      births.map(({ id, tag, time, position, velocity }) => [id, tag, time, position, velocity]),
      [
        [0, 7, 0, 5, 5, 5, 0, 2, 0],
        [1, 0, 0.25, 1, 0, 0, 0, 2, 0],
        [2, 0, 0.5, 1, 0, 0, 0, 2, 0],
      ],
    );
  });

  it('keep a batch whole while its listener emits', () => {
    const { world, emitter } = single({ bursts: [{ count: 2 }], capacity: 99 });
    const heard = [];
    emitter.on('birth', (births) => {
      emitter.emit(1);
      heard.push([...births.id.subarray(0, births.count)]);
    });
    run(world, 3);
    expect(heard).toEqual([[0, 1], [2], [3]]);
  });
});

describe("a death's cause", () => {
  const moving = [
    [
      [0, 0, 0],
      [0, -10, 0],
    ],
  ];

  it.each([
    ['age', { lifetime: 0.5 }],
    ['collision', { modules: [{ type: 'collision', ground: -2, kill: true }] }],
    ['collision', { modules: [{ type: 'collision', ground: -2, lifetimeLoss: 1, providers: true }] }],
    ['arrival', { modules: [{ type: 'attractor', position: [0, -3, 0], killRadius: 0.1 }] }],
    ['arrival', { lifetime: 'forever', modules: [{ type: 'homing', target: [0, -3, 0], killRadius: 0.1 }] }],
    ['killZone', { modules: [{ type: 'killZone', position: [0, -3, 0] }] }],
  ])('is %s for %j', (cause, settings) => {
    const { world, emitter } = holding(moving, settings);
    const deaths = record(emitter, 'death');
    run(world, 60);
    expect(deaths.map((death) => death.cause)).toEqual([DeathCause[cause]]);
  });

  it.each(['the program', 'update', 'onEmit', 'a provider'])('is kill when %s kills', (who) => {
    const kill = ({ particles }) => particles.count > 0 && particles.kill(0);
    const hooks = who === 'update' || who === 'onEmit' ? { [who]: kill } : { update() {} };
    const modules = [{ type: 'my.hook' }, { type: 'collision', ground: -99, providers: who === 'a provider' }];
    const { world, emitter } = single(
      { bursts: [{ count: 1 }], modules },
      { world: { modules: [{ type: 'my.hook', ...hooks }] } },
    );
    const deaths = record(emitter, 'death');
    if (who === 'a provider') world.addCollisionProvider({ collide: () => kill(emitter) });
    run(world, 2);
    if (who === 'the program') kill(emitter);
    run(world, 2);
    expect(deaths.map((death) => death.cause)).toEqual([DeathCause.kill]);
  });
});
