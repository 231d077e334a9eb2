import { ParticleWorld } from 'motes';
import { Colliders } from 'motes/colliders';
import { expect, it } from 'vitest';
import { column, refusal, single } from '../support.js';
import { expectNear, play, positionOf } from './support.js';

const SHIFT = [8, -4, 2];
const params = { place: { type: 'vector', default: [3, 1, 0] } };

const CASES = [
  { type: 'noise', strength: 4, octaves: 2 },
  { type: 'collision', ground: -0.3 },
  { type: 'collision', ground: -0.3, groundNormal: [0.2, 1, 0.1] },
  { type: 'collision', providers: true },
  { type: 'homing', target: [3, 1, 0], arriveIn: 2 },
  { type: 'homing', target: { param: 'place' }, arriveIn: 2 },
  { type: 'killZone', shape: 'plane', position: [0, -0.3, 0], axes: 'world' },
  { type: 'trail' },
].flatMap((module) => ['world', 'local'].map((space) => [module, space]));

it.each(CASES)('keeps %j in its place in %s space', (module, space) => {
  const [plain, shifted] = [[0, 0, 0], SHIFT].map((shift) => {
    const world = new ParticleWorld({ fixedStep: 1 / 60, interpolate: true });
    const settings = { rate: 20, lifetime: 3, speed: 1, size: 0.1, inheritVelocity: 0.5, acceleration: [0, -9, 0] };
    const effect = world.add({ params, emitters: [{ ...settings, space, modules: [module] }] });
    new Colliders(world).plane({ position: [0, -0.3, 0] });
    play(world, 30, 100, (time) => effect.setPosition(time, 0, 0));
    world.shiftOrigin(shift);
    world.restore(world.snapshot());
    play(world, 30, 100, (time) => effect.setPosition(0.3 + time - shift[0], -shift[1], -shift[2]));
    const { min, max } = effect.bounds();
    return [
      effect.emitters[0].count,
      ...[min, max].flatMap((corner) => corner.map((part, axis) => part + shift[axis])),
    ];
  });
  expectNear(shifted, plain, 2e-3);
});

it('brings back slow motion far away', () => {
  const { world, emitter } = single({ lifetime: 9, speed: 0.1, direction: [1, 0, 0] }, { position: [20000, 0, 0] });
  emitter.emit(1);
  world.shiftOrigin([20000, 0, 0]);
  play(world, 144, 144);
  expectNear(positionOf(emitter), [0.1, 0, 0], 1e-5);
});

it('is saved, and refuses a bad point', () => {
  const { world, emitter } = single({ rate: 60, speed: 1, modules: [{ type: 'noise' }] });
  play(world, 5);
  const before = column(emitter, 'positionX');
  expect(refusal(() => world.shiftOrigin([1, Number.NaN, 0])).path).toContain('point');
  expect(column(emitter, 'positionX')).toEqual(before);
  world.shiftOrigin(SHIFT);
  const other = new ParticleWorld();
  other.restore(world.snapshot());
  for (const each of [world, other]) play(each, 5);
  expect(other.hash()).toBe(world.hash());
});
