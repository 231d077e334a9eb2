import { describe, expect, it } from 'vitest';
import { column, refusal, run, single } from '../support.js';
import { matrix, minus, norm, positions, velocities } from './support.js';

function cloud(count, settings) {
  const scene = single({
    capacity: 6000,
    lifetime: { min: 1, max: 3 },
    speed: { min: 1, max: 5 },
    spread: 180,
    size: { min: 1, max: 2 },
    rotation: { min: 0, max: 360 },
    color: { min: '#f00', max: '#0ff8' },
    modules: [
      { type: 'sphere', radius: 4 },
      { type: 'sizeOverLife' },
      {
        type: 'colorBySpeed',
        gradient: [
          [0, '#000'],
          [1, '#fff'],
        ],
      },
      { type: 'textureSheet', columns: 16 },
    ],
    ...settings,
  });
  scene.emitter.emit(count);
  run(scene.world, 3, 0.2);
  return scene;
}

/** Everything that is drawn of each instance, as text. */
function rows({ count, positionSize, color, rotation, frame, velocity }) {
  const four = (array, i) => array.subarray(4 * i, 4 * i + 4);
  return Array.from(
    { length: count },
    (_, i) => `${four(positionSize, i)} ${four(color, i)} ${rotation[i]} ${frame[i]} ${four(velocity, i)}`,
  );
}

describe('instances()', () => {
  it('gives each particle its own position, rotation and velocity, in the same object each time', () => {
    const { emitter } = cloud(1031);
    const instances = emitter.instances({ velocity: true });
    const quads = (array, length) => Array.from({ length: 1031 }, (_, i) => [...array.subarray(4 * i, 4 * i + length)]);
    expect(quads(instances.positionSize, 3)).toEqual(positions(emitter));
    expect(quads(instances.velocity, 4)).toEqual(velocities(emitter).map((velocity) => [...velocity, 0]));
    expect([...instances.rotation.subarray(0, 1031)]).toEqual(column(emitter, 'rotation'));
    expect(emitter.instances()).toBe(instances);
  });

  it.each([0, 1, 5, 513, 2047, 5003])('sorts %d particles far to near, and moves all of each instance', (count) => {
    const { emitter } = cloud(count);
    const plain = rows(emitter.instances({ velocity: true }));
    const eye = [1, -2, 3];
    const sorted = emitter.instances({ sortFrom: eye, velocity: true });
    const index = [...sorted.index.subarray(0, count)];
    expect(index.toSorted((a, b) => a - b)).toEqual([...plain.keys()]);
    expect(rows(sorted)).toEqual(index.map((i) => plain[i]));
    const distances = positions(emitter).map((position) => norm(minus(position, eye)));
    expect(index.every((i, at) => at === 0 || distances[i] <= distances[index[at - 1]] + 1e-5)).toBe(true);
    expect(rows(emitter.instances({ velocity: true }))).toEqual(plain);
  });

  it.each([
    ['newest', (a, b) => a - b],
    ['oldest', (a, b) => b - a],
  ])('draws the %s last, after deaths have shuffled the arrays', (inFront, order) => {
    const { world, emitter } = cloud(3000);
    world.step(1.2);
    const ids = column(emitter, 'id');
    const { index, count } = emitter.instances({ inFront });
    expect(ids).not.toEqual(ids.toSorted(order));
    expect([...index.subarray(0, count)].map((i) => ids[i])).toEqual(ids.toSorted(order));
  });

  it('keeps ties in order, and puts a NaN first', () => {
    const { emitter } = single({});
    emitter.emit(6);
    emitter.particles.positionX[3] = Number.NaN;
    expect([...emitter.instances({ sortFrom: [1, 1, 1] }).index.subarray(0, 6)]).toEqual([3, 0, 1, 2, 4, 5]);
  });

  it('never changes the simulation', () => {
    const [watched, unwatched] = [0, 1].map(() => cloud(700, { rate: 900 }));
    for (let step = 0; step < 20; step++) {
      watched.emitter.instances({ sortFrom: [step, 0, 0], velocity: true });
      watched.emitter.bounds();
      for (const { world } of [watched, unwatched]) world.step(0.1);
    }
    expect(rows(watched.emitter.instances({ velocity: true }))).toEqual(
      rows(unwatched.emitter.instances({ velocity: true })),
    );
  });

  it('refuses two orders at once', () => {
    expect(refusal(() => cloud(1).emitter.instances({ sortFrom: [0, 0, 0], inFront: 'oldest' })).path).toBe('inFront');
  });
});

describe('bounds()', () => {
  it.each([1, 2, 3, 4, 5, 1031])('is the box around %d living centres, whatever the dead left behind', (count) => {
    const { effect, emitter } = cloud(2000, { position: [50, -50, 0] });
    effect.clear();
    emitter.emit(count, { position: [-20, 20, 9] });
    const extreme = (pick) => [0, 1, 2].map((axis) => pick(...positions(emitter).map((position) => position[axis])));
    expect(emitter.bounds()).toEqual({ min: extreme(Math.min), max: extreme(Math.max) });
  });

  it("is in the emitter's space, passes over a NaN, and is inside out when nothing lives", () => {
    const { emitter } = single({ space: 'local', position: [1, 2, 3] }, { transform: matrix({ position: [9, 9, 9] }) });
    expect(emitter.bounds()).toEqual({ min: Array(3).fill(Infinity), max: Array(3).fill(-Infinity) });
    emitter.emit(6);
    emitter.particles.positionX[0] = emitter.particles.positionY[5] = Number.NaN;
    expect(emitter.bounds()).toEqual({ min: [1, 2, 3], max: [1, 2, 3] });
  });
});
