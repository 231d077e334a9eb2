// Strips and meshes, as they are packed for a draw, beside the features that were made for sprites.
import { createHash } from 'node:crypto';
import { ParticleWorld } from 'motes';
import { createThreadedWorld } from 'motes/threads';
import { describe, expect, it, onTestFinished } from 'vitest';
import { boxCamera, recorder } from '../pools/support.js';
import { pose } from './support.js';

const ANGLES = Array(3).fill({ min: -180, max: 180 });
const trail = (settings) => ({
  modules: [{ type: 'trail', lifetime: 0.6, points: 8, ...settings }],
  render: { mode: 'none' },
});
const model = {
  rotation3d: ANGLES,
  angularVelocity3d: ANGLES,
  scale: [3, 1, 2],
  render: { mode: 'mesh', mesh: 'own', pivot: [1, 0, 0] },
};
const EMITTERS = {
  trails: trail(),
  'local trails': { space: 'local', ...trail() },
  'trails that are left in the world': { space: 'local', ...trail({ worldSpace: true }) },
  'a local ribbon': { space: 'local', render: { mode: 'ribbon' } },
  'an edge': { render: { mode: 'ribbon', edge: [1, 2, 0] } },
  meshes: { inheritRotation: true, ...model },
  'local meshes': { space: 'local', ...model },
};
const INTERPOLATED = { fixedStep: 0.1, interpolate: true };
const swung = (time) => pose(3 * time, 20 * time, 1 + time);
const mirrored = (time) => swung(time).map((value, i) => (i % 4 === 0 ? -value : value));

/** The corners of unit cubes, the ends of edges, or the points of strips with their half widths. */
function reachesOf({ count, matrix, stripU, stripPoints, stripAcross }) {
  const instances = Array.from({ length: count }, (_, i) => i);
  const signs = [-0.5, 0.5];
  if (matrix) {
    const corners = signs.flatMap((x) => signs.flatMap((y) => signs.map((z) => [x, y, z, 1])));
    const place = (i, corner, axis) => corner.reduce((sum, part, k) => sum + part * matrix[16 * i + 4 * k + axis], 0);
    return instances.flatMap((i) => corners.map((corner) => [...[0, 1, 2].map((axis) => place(i, corner, axis)), 0]));
  }
  const links = instances.flatMap((i) => [4 * i, 4 * i + 1, 4 * i + 2]).filter((at) => stripU[at] < 1);
  return links
    .flatMap((at) => [at, at + 1])
    .flatMap((at) => {
      const [x, y, z, width] = stripPoints.slice(4 * at, 4 * at + 4);
      if (!stripAcross) return [[x, y, z, width / 2]];
      return signs.map((sign) => [...[x, y, z].map((part, axis) => part + sign * stripAcross[3 * at + axis]), 0]);
    });
}

function expectAlike(actual, expected, tolerance) {
  expect(expected.length).toBeGreaterThan(8);
  const isNear = (a) => (b) => Math.hypot(...a.map((part, i) => part - b[i])) <= tolerance;
  expect(actual.filter((point) => !expected.some(isNear(point)))).toEqual([]);
  expect(expected.filter((point) => !actual.some(isNear(point)))).toEqual([]);
}

describe.each(Object.keys(EMITTERS))('%s', (name) => {
  const settings = {
    rate: 15,
    lifetime: 0.5,
    speed: 4,
    spread: 50,
    direction: [1, 1, 0],
    size: 0.3,
    ...EMITTERS[name],
  };

  function watch(world) {
    onTestFinished(() => world.dispose());
    const { draw } = recorder(world);
    const drawn = (camera) => draw(camera).flatMap(reachesOf);
    const run = (first, last, move, afterEach) => {
      for (let frame = first + 1; frame <= last; frame++) {
        if (move) for (const effect of world.effects) effect.setTransform(move(frame / 60));
        world.update(1 / 60);
        afterEach?.(frame);
      }
    };
    return { world, draw, drawn, run };
  }

  function start(options, world = new ParticleWorld()) {
    return { effect: world.add({ emitters: [settings] }, { seed: 3, ...options }), ...watch(world) };
  }

  it.each([{}, INTERPOLATED])(
    'stay within bounds, and are drawn if only a tip is seen, in a world of %j',
    (options) => {
      const { effect, drawn, run } = start({ transform: mirrored(0) }, new ParticleWorld(options));
      let seen = 0;
      run(0, 100, mirrored, (frame) => {
        if (frame === 45) effect.stop();
        const points = drawn();
        const { min, max } = effect.bounds();
        const isOutside = (point) =>
          [0, 1, 2].some((i) => !(point[i] - point[3] >= min[i] && point[i] + point[3] <= max[i]));
        expect(points.filter(isOutside)).toEqual([]);
        if (points.length === 0) return;
        const [x, y] = points.reduce((a, b) => (a[0] < b[0] ? a : b));
        expect(drawn(boxCamera([x - 0.99, y, 500], 1))).toEqual(points);
        seen++;
      });
      expect(seen).toBeGreaterThan(50);
    },
  );

  it('are the image of the plain effect under a mirror', () => {
    const [plain, image] = [1, -1].map((side) => {
      const move = (time) => pose(0, 5 * side * time, 2).with(0, 2 * side);
      const { drawn, run } = start({ transform: move(0) }, new ParticleWorld(INTERPOLATED));
      run(0, 50, move);
      return drawn().map((point) => point.with(0, side * point[0]));
    });
    expectAlike(image, plain, 1e-3);
  });

  it('go on from a snapshot as they would have', () => {
    const [first, second] = [start(), watch(new ParticleWorld())];
    first.run(0, 50, swung);
    second.world.restore(first.world.snapshot());
    expectAlike(second.drawn(), first.drawn(), 0);
    for (const { run } of [first, second]) run(50, 60, swung);
    expectAlike(second.drawn(), first.drawn(), 0);
  });

  it('wake from sleep as if they had played on', () => {
    const [sleeper, plain] = [start({ offscreen: 'catchUp' }), start()];
    sleeper.run(0, 300, undefined, (frame) => sleeper.drawn(boxCamera([frame < 20 ? 0 : 900, 0, 500])));
    plain.run(0, 300);
    expect(sleeper.effect.asleep).toBe(true);
    expectAlike(sleeper.drawn(boxCamera()), plain.drawn(), 0.1);
  });

  it('are the same on two threads', async () => {
    const [one, two] = [new ParticleWorld(), await createThreadedWorld({ threads: 2 })].map((world) => {
      const { draw, run } = start({}, world);
      world.add({ emitters: [{ ...settings, rate: 0, bursts: [{ count: 20_000 }] }] }, { seed: 1 });
      run(0, 12, swung);
      const streams = draw().flatMap(Object.values).filter(Array.isArray);
      expect(streams.some(({ length }) => length > 50_000)).toBe(true);
      return streams.map((stream) => createHash('sha1').update(new Float32Array(stream)).digest('hex'));
    });
    expect(two).toEqual(one);
  });
});
