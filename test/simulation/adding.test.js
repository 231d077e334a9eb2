// Adding an effect makes as little as it can, and shares the rest. None of that may show.
import { ParticleWorld } from 'motes';
import { expect, test } from 'vitest';
import { refusal, run } from '../support.js';

const definition = () => ({
  meta: { note: null, list: [1, 2] },
  emitters: [{ rate: 30, acceleration: [0, 1, 0], modules: [{ type: 'circle', radius: 1 }] }, { name: 'other' }],
});

test.each([
  ['a number', ({ emitters }) => (emitters[0].rate = 60)],
  ['a number in a list', ({ emitters }) => (emitters[0].acceleration[1] = 2)],
  ['a list that grows', ({ meta }) => meta.list.push(3)],
  ['a list that shrinks', ({ emitters }) => emitters.pop()],
  ['a new key', ({ emitters }) => (emitters[1].speed = 2)],
  ['a key that is undefined', ({ emitters }) => (emitters[0].modules[0].radius = undefined)],
  ['a key of another name', ({ emitters }) => (emitters[0].modules[0] = { type: 'circle', arc: 1 })],
  ['an object for null', ({ meta }) => (meta.note = {})],
  ['null for a list', ({ meta }) => (meta.list = null)],
  ['an object for a list', ({ meta }) => (meta.list = { 0: 1, 1: 2, length: 2 })],
])('a definition that is added again is seen to have changed, by %s', (_, change) => {
  const world = new ParticleWorld();
  const source = definition();
  const first = world.add(source);
  change(source);
  expect(world.add(source).toJSON()).toEqual(JSON.parse(JSON.stringify(source)));
  expect(first.toJSON()).toEqual(definition());
});

test('an instance of a class does not pass for the plain object that it equals', () => {
  const world = new ParticleWorld();
  const source = definition();
  world.add(source);
  source.emitters[1] = Object.assign(new (class {})(), source.emitters[1]);
  expect(refusal(() => world.add(source)).path).toBe('emitters[1]');
});

test.each([
  [true, [0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 5, 8, 7, 1]],
  [false, [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 5, 8, 7, 1]],
])('with inheritScale %s, the transform is the same whenever it is first read', (inheritScale, expected) => {
  const world = new ParticleWorld();
  const [early, late, unmoved] = [0, 1, 2].map(() => world.add(definition(), { inheritScale }));
  const kept = early.transform;
  for (const effect of [early, late]) {
    effect.setTransform([0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 1], [1, 0, 0]);
    effect.setPosition(5, 6, 7);
  }
  expect(kept).toEqual(expected);
  expect(late.transform).toEqual(expected);
  expect(unmoved.transform).toEqual([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
});

test('a shift of the origin in one world moves no effect of another', () => {
  const [shifted, other] = [new ParticleWorld(), new ParticleWorld()];
  const effects = [shifted, shifted, other].map((world) => world.add(definition()));
  shifted.shiftOrigin([1, 0, 0]);
  expect(effects.map(({ transform }) => transform[12])).toEqual([-1, -1, 0]);
});

test('an effect lists its emitters though it is first asked once disposed of', () => {
  const effect = new ParticleWorld().add(definition());
  effect.dispose();
  expect(effect.emitters.map(({ name, disposed }) => [name, disposed])).toEqual([
    ['0', true],
    ['other', true],
  ]);
});

test('the few that are left of many still finish', () => {
  const world = new ParticleWorld();
  const effects = Array.from({ length: 500 }, () => world.add({ emitters: [{}] }));
  const finished = [];
  for (const effect of effects) {
    if (effect.id % 100 === 0) effect.on('finished', ({ id }) => finished.push(id));
    else effect.dispose();
  }
  run(world, 1);
  expect(finished).toEqual([100, 200, 300, 400, 500]);
});

test('an effect takes nothing from one whose memory it reuses', () => {
  const [used, unused] = [true, false].map((isSteered) => {
    const world = new ParticleWorld();
    const effects = Array.from({ length: 7 }, () => world.add(definition()));
    if (isSteered) Object.assign(effects[5], { rateScale: 0.5, speedScale: 3, tint: '#f00' });
    effects[5].dispose();
    const [emitter] = world.add(definition()).emitters;
    run(world, 30);
    return [world.hash(), ...emitter.instances().color.subarray(0, 4)];
  });
  expect(used).toEqual(unused);
});
