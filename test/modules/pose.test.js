import { ParticleWorld } from 'motes';
import { DrawList, Viewpoint } from 'motes/render';
import { Color, Euler, Matrix4, Quaternion, SRGBColorSpace, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { refusal, run, single } from '../support.js';
import { holding, matrix, unit } from './support.js';

const RADIANS = Math.PI / 180;
const one = (settings, options) => single({ bursts: [{ count: 1 }], lifetime: 10, ...settings }, options);
const euler = (...degrees) => new Quaternion().setFromEuler(new Euler(...degrees.map((d) => d * RADIANS), 'XYZ'));
const orientationOf = (emitter, i = 0) => new Quaternion().fromArray(emitter.instances().orientation, 4 * i);
const axisOf = (emitter, axis, i) => new Vector3(...axis).applyQuaternion(orientationOf(emitter, i)).toArray();
const close = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));
const expectTurn = (actual, expected) => expect(Math.abs(actual.dot(expected))).toBeCloseTo(1, 5);

/** What a renderer is given, by look. */
function drawn(world, viewpoint, options, extras = {}) {
  const draws = [];
  const list = new DrawList(
    world,
    (look, arrays) => {
      const entry = { look, arrays, count: 0 };
      draws.push(entry);
      return { ...extras, update: ({ count }) => Object.assign(entry, { count }), dispose() {} };
    },
    options,
  );
  list.refresh(viewpoint);
  return { draws, list };
}

describe('scale', () => {
  test('an emitter that uses neither has no scales or orientations', () => {
    const { world, emitter } = one({});
    run(world, 1);
    expect([emitter.instances().scale.length, emitter.instances().orientation.length]).toEqual([0, 0]);
  });

  test("multiplies by sizeOverLife's axes, and leaves the size alone", () => {
    const x = [
      [0, 1],
      [1, 3],
    ];
    const { world, emitter } = one({
      size: 5,
      scale: [2, 3],
      modules: [{ type: 'sizeOverLife', curve: 1, x, z: 0.5 }],
    });
    run(world, 300);
    const { scale, positionSize } = emitter.instances();
    expect([...scale.subarray(0, 3), positionSize[3]]).toEqual(close([4, 3, 0.5, 5], 3));
  });

  test('each axis draws for itself, and keeps its value as others die and when sorted', () => {
    const range = { min: 1, max: 2 };
    const { world, emitter } = single({
      rate: 3000,
      lifetime: { min: 0.2, max: 1 },
      speed: 1,
      spread: 180,
      scale: [range, range, 7],
    });
    const known = new Map();
    for (let round = 0; round < 6; round++) {
      run(world, 10);
      const { count, scale, index } = emitter.instances(round % 2 ? { sortFrom: [0, 0, 9] } : undefined);
      for (let i = 0; i < count; i++) {
        const id = emitter.particles.id[round % 2 ? index[i] : i];
        const own = scale.subarray(3 * i, 3 * i + 3).join();
        if ((known.get(id) ?? own) !== own) throw new Error(`particle ${id} went from ${known.get(id)} to ${own}`);
        known.set(id, own);
      }
    }
    const scales = [...known.values()].map((text) => text.split(',').map(Number));
    expect(scales.every(([x, y, z]) => x >= 1 && x <= 2 && y >= 1 && y <= 2 && z === 7)).toBe(true);
    expect(scales.filter(([x, y]) => x > 1.5 && y < 1.5).length / scales.length).toBeCloseTo(0.25, 1);
  });

  test('a curve runs over the loop', () => {
    const { world, emitter } = one({
      duration: 2,
      bursts: [{ time: 1, count: 1 }],
      scale: [
        [
          [0, 0],
          [1, 8],
        ],
        1,
      ],
    });
    run(world, 90);
    expect(emitter.instances().scale[0]).toBeCloseTo(4, 3);
  });

  test('an edit gives the living no scale and no turn, and can be undone', () => {
    const { world, emitter } = one({ capacity: 5000 });
    run(world, 1);
    emitter.set({ scale: [2, 2, 2], rotation3d: [10, 20, 30] });
    emitter.emit(1);
    expect([...emitter.instances().scale.subarray(0, 6)]).toEqual([1, 1, 1, 2, 2, 2]);
    expectTurn(orientationOf(emitter, 0), new Quaternion());
    emitter.set({ scale: undefined });
    expect(emitter.instances().scale).toHaveLength(0);
    expectTurn(orientationOf(emitter, 1), euler(10, 20, 30));
  });
});

test('scales and angles can be bound, each effect to its own values', () => {
  const world = new ParticleWorld();
  const amount = { param: 'amount' };
  const definition = {
    params: { amount: { type: 'number', default: 1, min: 0, max: 90 } },
    emitters: [
      {
        bursts: [{ count: 1 }],
        capacity: 2,
        lifetime: 9,
        scale: [2, amount],
        rotation3d: [amount, 0],
        angularVelocity3d: [0, amount],
      },
    ],
  };
  const effects = [30, 70].map((value) => world.add(definition, { params: { amount: value } }));
  run(world, 60);
  for (const [i, value] of [30, 70].entries()) {
    expect([...effects[i].emitters[0].instances().scale.subarray(0, 3)]).toEqual(close([2, value, 1]));
    expectTurn(orientationOf(effects[i].emitters[0]), euler(value, value, 0));
  }
  const [emitter] = effects[0].emitters;
  effects[0].setParam('amount', 5);
  emitter.emit(1);
  expect([...emitter.instances().scale.subarray(0, 6)]).toEqual(close([2, 30, 1, 2, 5, 1]));
  expect(emitter.settings.scale).toEqual([2, 1]);
});

describe('orientation', () => {
  test.each([30, 60, 240])('is Rx · Ry · Rz of angles that grow steadily, at %i Hz', (hertz) => {
    const { world, emitter } = one({ rotation3d: [10, -50, 100], angularVelocity3d: [200, 35, -410], rotation: 7 });
    run(world, 2 * hertz, 1 / hertz);
    expectTurn(orientationOf(emitter), euler(410, 20, -713));
  });

  test.each([[[3, 0, 0]], [[-1, 2, 0]], [[1, -2, 5]], [[0, 0, -1]], [[0, 4, 0]]])(
    'faceVelocity points +X along %j',
    (velocity) => {
      const { world, emitter } = holding([[[0, 0, 0], velocity]], {
        drag: 40,
        angularVelocity3d: [100, 0, 0],
        modules: [{ type: 'faceVelocity' }],
        render: { mode: 'mesh' },
      });
      expect(axisOf(emitter, [1, 0, 0])).toEqual(close(unit(velocity)));
      run(world, 200);
      expect(emitter.particles.velocityX[0]).toBe(0);
      expect(axisOf(emitter, [1, 0, 0])).toEqual(close(unit(velocity), 3));
    },
  );

  test('in two dimensions faceVelocity turns about Z alone, and its angle suits artwork along +Y', () => {
    const settings = { modules: [{ type: 'faceVelocity', angle: -90 }], render: { mode: 'oriented' } };
    const { emitter } = holding(
      [
        [
          [0, 0, 0],
          [-1, 1, 0],
        ],
      ],
      settings,
      { dimensions: 2 },
    );
    expectTurn(orientationOf(emitter), euler(0, 0, 45));
  });

  test.each([
    [3, [0, 1, 0], [0, 0, 1]],
    [3, [-1, 0, 0], [0, 0, 1]],
    [3, [1, 2, -2], [0, 0, 1]],
    [2, [1, -1, 0], [0, 1, 0]],
  ])('alignToNormal lays a mark on a surface: %iD, %j', (dimensions, normal, axis) => {
    const world = new ParticleWorld();
    const shot = {
      bursts: [{ count: 1 }],
      position: normal,
      direction: normal.map((part) => -part),
      speed: 10,
      modules: [
        { type: 'collision', ground: 0, groundNormal: normal },
        { type: 'subEmitter', on: 'collision', emitter: 'mark', alignToNormal: true },
      ],
    };
    const mark = { name: 'mark', lifetime: 9, rotation: dimensions === 3 ? 33 : 0, render: { mode: 'oriented' } };
    const effect = world.add({ dimensions, emitters: [shot, mark] });
    run(world, 30);
    expect(axisOf(effect.emitters[1], axis)).toEqual(close(unit(normal)));
  });

  test.each([
    [[0, 1, 0], 180, 1],
    [[1, 0, 0], 179, 1],
    [[0, 0, 1], 181, 2],
    [[1, 2, 3], 50, [-1, 2, 1]],
  ])('inheritRotation turns a mesh as its effect is: about %j by %i, scaled by %j', (axis, degrees, scale) => {
    const settings = { inheritRotation: true, rotation3d: [25, 0, 0], render: { mode: 'mesh', mesh: 'rock' } };
    const { world, emitter } = one(settings, { transform: matrix({ axis, degrees, scale }) });
    run(world, 1);
    const turn = new Quaternion().setFromAxisAngle(new Vector3(...unit(axis)), degrees * RADIANS);
    expectTurn(orientationOf(emitter), turn.multiply(euler(25, 0, 0)));
    expect(new Matrix4().fromArray(drawn(world).draws[0].arrays.matrix).determinant()).toBeGreaterThan(0);
  });

  test('a snapshot holds scales, angles, facings and headings', () => {
    const range = { min: 1, max: 90 };
    const emitters = [
      {
        rate: 99,
        speed: 1,
        spread: 90,
        scale: [range, 1],
        angularVelocity3d: [range, range],
        modules: [{ type: 'faceVelocity', atBirth: true }],
      },
      { bursts: [{ count: 9 }], speed: 1, spread: 90, drag: 200, render: { mode: 'stretched' } },
    ];
    const [world, other] = [new ParticleWorld(), new ParticleWorld()];
    world.add({ emitters });
    run(world, 40);
    other.restore(world.snapshot());
    const [first, second] = [world, other].map((each) => {
      run(each, 5);
      return each.effects[0].emitters.map((emitter) => {
        const { count, scale, orientation, velocity } = emitter.instances({ velocity: true });
        return [scale.slice(0, 3 * count), orientation.slice(0, 4 * count), velocity.slice(0, 4 * count)];
      });
    });
    expect(second).toEqual(first);
    expect(other.hash()).toBe(world.hash());
  });
});

describe('a stretched sprite that has stopped', () => {
  test.each([
    ['drag', { drag: 60 }],
    ['the ground', { modules: [{ type: 'collision', ground: -0.5, bounce: 0, friction: 1 }] }],
  ])('keeps its direction after %s, with the hash of any other mode', (_, settings) => {
    const [stretched, plain] = ['stretched', 'billboard'].map((mode) => {
      const scene = holding(
        [
          [
            [0, 0, 0],
            [0, -6, 0],
          ],
        ],
        { ...settings, render: { mode } },
      );
      run(scene.world, 120);
      return scene;
    });
    expect(stretched.emitter.particles.velocityY[0]).toBeCloseTo(0, 20);
    const velocity = [...stretched.emitter.instances({ velocity: true }).velocity.subarray(0, 3)];
    expect(unit(velocity)).toEqual(close([0, -1, 0]));
    expect(Math.hypot(...velocity)).toBeLessThan(1e-8);
    expect(stretched.world.hash()).toBe(plain.world.hash());
  });
});

describe("an engine's own mesh", () => {
  const range = { min: 0.5, max: 2 };
  const angle = { min: -180, max: 180 };
  const debris = (more) => ({
    bursts: [{ count: 701 }],
    speed: 3,
    spread: 180,
    size: range,
    scale: [range, range, range],
    rotation3d: [angle, angle, angle],
    color: { min: '#0408ff', max: '#ff8020' },
    ...more,
    render: { mode: 'mesh', mesh: 'rock', pivot: [0.1, -0.5, 0.2], ...more.render },
  });

  test.each([
    ['packed', {}],
    ['packed, local', { space: 'local' }],
    ['alone', { capacity: 9000 }],
    ['alone, local and sorted', { capacity: 9000, space: 'local', render: { sort: 'newest' } }],
  ])('gets the matrices and colours that three.js would make: %s', (_, more) => {
    const transform = matrix({ position: [1, 2, 3], axis: [1, 1, 0], degrees: 40, scale: [3, 1, 2] });
    const { world, emitter } = single(debris(more), { transform });
    run(world, 10);
    const [{ arrays, count, look }] = drawn(world).draws;
    expect([look.kind, count]).toEqual(['model', 701]);
    const { positionSize, scale, orientation, color } = emitter.instances(more.render ? { inFront: 'newest' } : {});
    for (let i = 0; i < count; i += 7) {
      const sizes = new Vector3().fromArray(scale, 3 * i).multiplyScalar(positionSize[4 * i + 3]);
      const expected = new Matrix4()
        .compose(new Vector3().fromArray(positionSize, 4 * i), new Quaternion().fromArray(orientation, 4 * i), sizes)
        .multiply(new Matrix4().makeTranslation(-0.1, 0.5, -0.2));
      if (more.space) expected.premultiply(new Matrix4().fromArray(transform));
      expect([...arrays.matrix.subarray(16 * i, 16 * i + 16)]).toEqual(close(expected.elements, 3));
      const bytes = [...color.subarray(4 * i, 4 * i + 4)];
      expect([...arrays.color.subarray(4 * i, 4 * i + 4)]).toEqual(bytes);
      const back = new Color().fromArray(arrays.linearColor, 4 * i).getRGB({}, SRGBColorSpace);
      expect([back.r, back.g, back.b]).toEqual(
        close(
          bytes.slice(0, 3).map((byte) => byte / 255),
          1.9,
        ),
      );
    }
  });

  test('is never inside out under a mirror', () => {
    const { world } = single(debris({ space: 'local' }), { transform: matrix({ scale: [-1, 1, 1] }) });
    run(world, 1);
    expect(new Matrix4().fromArray(drawn(world).draws[0].arrays.matrix).determinant()).toBeGreaterThan(0);
  });

  test('a large emitter has all its streams in its own memory', () => {
    const { world, emitter } = single(debris({ capacity: 300_000 }));
    run(world, 1);
    const { positionSize, scale, orientation } = emitter.instances();
    const { matrix, linearColor } = drawn(world).draws[0].arrays;
    for (const array of [scale, orientation, matrix, linearColor])
      expect(array.buffer === positionSize.buffer).toBe(true);
  });

  test.each([
    [{}, 0],
    [{ oversize: 4 }, 0],
    [{ oversize: 7 }, 1],
    [{ castsShadow: true }, 1],
  ])('is culled by the size and shadow that its drawable tells of: %j', (extras, count) => {
    const { world } = one({ position: [-5, 0, 0], render: { mode: 'mesh', mesh: 'rock' } });
    run(world, 1);
    const viewpoint = new Viewpoint();
    viewpoint.planes.set([1, 0, 0, 0]);
    const { draws, list } = drawn(world, viewpoint, undefined, extras);
    list.refresh(viewpoint);
    expect(draws[0].count).toBe(count);
  });
});

test.each([
  ['a scale', { scale: [1, 6] }, 3],
  ['a curve on one axis', { modules: [{ type: 'sizeOverLife', curve: 1, z: 8 }], render: { mode: 'mesh' } }, 4],
  ['a pivot', { render: { pivot: [0, -4] } }, 4.5],
  ['a length at rest', { render: { mode: 'stretched', stretchLength: 10 } }, 5],
  ['vertices', { render: { mode: 'mesh', mesh: { positions: [0, 0, 0, 1, 0, 0, 0, 9, 0] } } }, 9],
])('bounds allow for %s', (_, settings, reach) => {
  const { world, effect } = one(settings);
  run(world, 1);
  expect(effect.bounds().max[1]).toBeGreaterThanOrEqual(reach);
  expect(effect.bounds().max[1]).toBeLessThan(2 * reach);
});

test.each([
  [{ scale: [1] }, 'scale', /2 to 3/],
  [{ scale: 2 }, 'scale', /2 to 3/],
  [{ rotation3d: [1, 2, 3, 4] }, 'rotation3d', /2 to 3/],
  [{ scale: [1, -1] }, 'scale[1]', /at least 0/],
  [{ render: { mesh: 'builtin:rok' } }, 'render.mesh', /builtin:rock/],
  [{ render: { mesh: { positions: [0, 0, 0, 1] } } }, 'render.mesh.positions', /multiple of 9/],
  [{ render: { mesh: { positions: [0, 0, 0], indices: [0, 0, 1] } } }, 'render.mesh.indices[2]', /below 1/],
  [{ render: { mesh: { positions: [0, 0, 0], indices: [0, 0, 0], uvs: [0] } } }, 'render.mesh.uvs', /two for each/],
])('%j is refused', (settings, path, message) => {
  const error = refusal(() => single(settings));
  expect([error.path, error.message]).toEqual([`emitters[0].${path}`, expect.stringMatching(message)]);
});
