import { ParticleWorld } from 'motes';
import { fromRoblox } from 'motes/import';
import { describe, expect, test } from 'vitest';
import { column, refusal, run } from '../support.js';
import { emitted, triples } from './support.js';

const DEGREE = Math.PI / 180;
const near = (numbers, digits = 3) => numbers.map((number) => expect.closeTo(number, digits));
const extent = (numbers) => [Math.min(...numbers), Math.max(...numbers)];
const notes = ({ warnings }) => warnings.map(({ code, path }) => `${code} ${path}`);
const play = (properties, count = 1, { parentSize, ...options } = {}) =>
  emitted(fromRoblox(properties, { parentSize }).effect, count, options);

/** A quarter turn about Z, which takes +X to +Y. */
const ROLLED = [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

test('missing properties take the defaults of a new emitter', () => {
  expect(fromRoblox({})).toEqual({
    effect: { version: 1, emitters: [{ rate: 20, lifetime: { min: 5, max: 10 }, speed: 5, size: 2 }] },
    warnings: [],
  });
});

describe('motion', () => {
  test.each([
    ['Right', 0, [1, 0, 0]],
    ['Top', 1, [0, 1, 0]],
    ['Back', 2, [0, 0, 1]],
    ['Left', 3, [-1, 0, 0]],
    ['Bottom', 4, [0, -1, 0]],
    ['Front', 5, [0, 0, -1]],
  ])('%s, or %i, is %j and turns with the parent', (name, number, [x, y, z]) => {
    for (const EmissionDirection of [name, number, `Enum.NormalId.${name}`, name.toLowerCase()])
      expect(triples(play({ EmissionDirection, Speed: 1 }).emitter, 'velocity')).toEqual([near([x, y, z])]);
    const { emitter } = play({ EmissionDirection: name, Speed: 1 }, 1, { transform: ROLLED });
    expect(triples(emitter, 'velocity')).toEqual([near([-y, x, z])]);
  });

  test.each([1.5, 0, -0.5])('with Drag %f a projectile follows the step, with Acceleration in world axes', (Drag) => {
    const Acceleration = [3, -9.81, 1];
    const { world, emitter } = play({ EmissionDirection: 'Right', Speed: 20, Drag, Acceleration }, 1, {
      transform: ROLLED,
    });
    const [position, velocity, dt] = [[0, 0, 0], [0, 20, 0], 1 / 60];
    for (let step = 0; step < 120; step++) {
      for (const [axis, push] of Acceleration.entries()) {
        position[axis] += velocity[axis] * dt + (push * dt * dt) / 2;
        velocity[axis] = (velocity[axis] + push * dt) * 2 ** (-Drag * dt);
      }
    }
    run(world, 120);
    expect(triples(emitter, 'position')).toEqual([near(position)]);
    expect(triples(emitter, 'velocity')).toEqual([near(velocity)]);
  });

  test('SpreadAngle turns about each axis by up to its own angle', () => {
    const fan = triples(play({ Speed: 1, SpreadAngle: [40, 0] }, 3000).emitter, 'velocity');
    expect(extent(fan.map(([x]) => x))).toEqual(near([0, 0]));
    expect(extent(fan.map(([, y, z]) => Math.atan2(z, y) / DEGREE))).toEqual(near([-40, 40], 0));
    const both = triples(
      play({ Speed: 1, SpreadAngle: { X: 10, Y: 60 }, EmissionDirection: 'Front' }, 3000).emitter,
      'velocity',
    );
    expect(extent(both.map(([, y]) => Math.asin(y) / DEGREE))).toEqual(near([-10, 10], 0));
    expect(extent(both.map(([x, , z]) => Math.atan2(x, -z) / DEGREE))).toEqual(near([-60, 60], 0));
  });

  test('VelocityInheritance, LockedToPart and TimeScale follow a moving parent', () => {
    const moved = (properties) => {
      const world = new ParticleWorld();
      const effect = world.add(fromRoblox({ Speed: 0, Rate: 9, ...properties }).effect);
      world.step(1e-6);
      effect.setPosition(8, 0, 0);
      world.step(1);
      return effect.emitters[0];
    };
    expect(column(moved({ VelocityInheritance: 0.5 }), 'velocityX')).toEqual(near(Array(9).fill(4)));
    expect(column(moved({ LockedToPart: true }), 'positionX')).toEqual(Array(9).fill(0));
    expect(moved({ TimeScale: 0.5 }).count).toBe(4);
  });

  test.each([
    [true, 1, 5],
    [false, 1, 0],
    [true, -1, 0],
  ])('WindAffectsDrag %s with Drag %i', (WindAffectsDrag, Drag, speed) => {
    const { world, emitter } = play({ Speed: 0, WindAffectsDrag, Drag });
    world.wind = [10, 0, 0];
    run(world, 60);
    expect(emitter.particles.velocityX[0]).toBeCloseTo(speed, 3);
  });

  test('Rotation and RotSpeed are clockwise', () => {
    const { world, emitter } = play({ Rotation: 30, RotSpeed: [60, 60] });
    run(world, 60);
    expect(Math.sin(emitter.particles.rotation[0])).toBeCloseTo(-1, 4);
  });
});

describe('looks', () => {
  const halfway = (properties, count) => {
    const { world, emitter } = play({ Lifetime: 1, ...properties }, count);
    run(world, 30);
    const { positionSize, color } = emitter.instances();
    const fourth = (array) => Array.from({ length: count }, (_, i) => array[4 * i + 3]);
    return { sizes: fourth(positionSize), alphas: fourth(color), first: [...color.subarray(0, 4)] };
  };

  test('constants', () => {
    expect(halfway({ Size: 3, Transparency: 0.8, Color: [1, 0.2, 0] }, 1)).toMatchObject({
      sizes: [6],
      first: [255, 51, 0, 51],
    });
    expect(halfway({ Transparency: 1 }, 1).alphas).toEqual([0]);
  });

  test('sequences, and their envelopes within the possible', () => {
    const { sizes, alphas, first } = halfway(
      {
        Size: [
          [0, 1],
          [0.5, 4, 1],
          [1, 0],
        ],
        Transparency: [
          [0, 0.1, 0.3],
          [1, 0.1, 0.3],
        ],
        Color: ['#ff0000', '#0000ff'],
      },
      2000,
    );
    expect(extent(sizes)).toEqual(near([6, 10], 1));
    expect(extent(alphas)).toEqual(near([153, 255], -0.5));
    expect(first.slice(0, 3)).toEqual(near([127.5, 0, 127.5], -0.5));
  });

  test.each([
    [{ Squash: 1 }, [0.5, 2]],
    [{ Squash: [0, -6] }, [4, 0.25]],
    [{ Squash: 1, Orientation: 'VelocityParallel', Rotation: 90 }, [2, 0.5]],
  ])('%j has the proportions %j', (properties, proportions) => {
    const { world, emitter } = play({ Lifetime: 1, ...properties });
    run(world, 30);
    expect([...emitter.instances().scale.subarray(0, 2)]).toEqual(near(proportions, 2));
  });

  test.each([5, 0])('at speed %i, VelocityPerpendicular turns the front of a quad along its way', (Speed) => {
    const { emitter } = play({ Orientation: 'VelocityPerpendicular', Speed, Rotation: 40 });
    const [x, y, z, w] = emitter.instances().orientation;
    expect([2 * (x * z + w * y), 2 * (y * z - w * x)]).toEqual(near([0, 1]));
  });

  test.each([
    [{ Orientation: 'FacingCameraWorldUp' }, { mode: 'upright' }],
    [
      { Orientation: 'VelocityParallel', Rotation: 90 },
      { mode: 'stretched', stretch: 0, textureTurns: 3 },
    ],
    [
      { Brightness: 3, ZOffset: -0.5 },
      { intensity: 3, order: -0.5 },
    ],
    [{ Brightness: 3, LightInfluence: 1 }, undefined],
    [{ FlipbookLayout: 2, FlipbookBlendFrames: true }, { frameBlend: true }],
  ])('%j is drawn with %j', (properties, render) =>
    expect(fromRoblox(properties).effect.emitters[0].render).toEqual(render),
  );

  test('a colour above 1 keeps its hue, and is brighter', () => {
    const [{ color, render }] = fromRoblox({ Color: [2, 0.4, 0] }).effect.emitters;
    expect([color, render.intensity]).toEqual(['#ff3300', expect.closeTo(4.59, 1)]);
  });

  test('every way to write a value gives the same effect', () => {
    const short = fromRoblox({
      Size: [1, 3],
      Color: [
        [1, 0, 0],
        [0, 0, 1],
      ],
      Speed: [1, 2],
      Acceleration: [1, 2, 3],
    });
    const long = fromRoblox({
      ClassName: 'ParticleEmitter',
      Properties: {
        Size: {
          Keypoints: [
            { Time: 0, Value: 1, Envelope: 0 },
            { time: 1, value: '3' },
          ],
        },
        Color: [[0, { R: 1, G: 0, B: 0 }], { Time: 1, Value: '0000FF' }],
        speed: { Min: 1, Max: 2 },
        Acceleration: { x: 1, y: 2, z: 3 },
      },
    });
    expect(long).toEqual(short);
  });

  test.each([
    [{ FlipbookMode: 'Loop', FlipbookFramerate: 5 }, [0, 1, 2, 3, 0, 1, 2, 3, 0, 1]],
    [{ FlipbookMode: 'OneShot' }, [0, 0, 1, 1, 1, 2, 2, 3, 3, 3]],
    [{ FlipbookMode: 'PingPong', FlipbookFramerate: 5 }, [0, 1, 2, 3, 2, 1, 0, 1, 2, 3]],
    [
      { FlipbookLayout: 'Custom', FlipbookSizeX: 3, FlipbookSizeY: 2, FlipbookFramerate: 5 },
      [0, 1, 2, 3, 4, 5, 0, 1, 2, 3],
    ],
    [{ FlipbookFramerate: 0 }, Array(10).fill(0)],
  ])('the flipbook %j', (properties, frames) => {
    const { world, emitter } = play({ Lifetime: 2, FlipbookLayout: 'Grid2x2', ...properties });
    const shown = frames.map((_, i) => {
      world.step(i === 0 ? 0.12 : 0.2);
      return emitter.instances().frame[0];
    });
    expect(shown).toEqual(frames);
  });
});

describe('shapes', () => {
  const births = (properties, parentSize) => {
    const { emitter } = play({ Speed: 1, ...properties }, 4000, { parentSize });
    return { positions: triples(emitter, 'position'), velocities: triples(emitter, 'velocity') };
  };

  test("a box is the parent's own, whichever face it emits from", () => {
    const { positions } = births({ EmissionDirection: 'Left' }, [4, 1, 2]);
    for (const [axis, half] of [2, 0.5, 1].entries())
      expect(extent(positions.map((at) => at[axis]))).toEqual(near([-half, half], 1));
  });

  test.each([0, 1, 2, 3, 4, 5])(
    'a sphere fits the parent from face %i, and Inward aims at its centre',
    (EmissionDirection) => {
      const { positions, velocities } = births(
        { Shape: 'Sphere', ShapeStyle: 'Surface', ShapeInOut: 'Inward', EmissionDirection },
        [8, 2, 4],
      );
      expect(extent(positions.map(([x, y, z]) => Math.hypot(x / 4, y, z / 2)))).toEqual(near([1, 1]));
      expect(velocities[0]).toEqual(near(positions[0].map((part) => -part / Math.hypot(...positions[0]))));
    },
  );

  test.each([0.5, 0.25])('ShapePartial %f leaves a cap around the emitting face', (ShapePartial) => {
    const { velocities } = births({ Shape: 'Sphere', ShapePartial, EmissionDirection: 'Bottom' }, [2, 2, 2]);
    expect(Math.max(...velocities.map(([, y]) => Math.acos(Math.min(-y, 1)) / DEGREE))).toBeCloseTo(
      180 * ShapePartial,
      0,
    );
  });

  test('a cylinder is filled evenly, and launches away from its axis', () => {
    const { positions, velocities } = births({ Shape: 'Cylinder', EmissionDirection: 'Back' }, [2, 2, 10]);
    expect(extent(positions.map(([, , z]) => z))).toEqual(near([-5, 5], 1));
    const radii = positions.map(([x, y]) => Math.hypot(x, y));
    expect(Math.max(...radii)).toBeCloseTo(1, 2);
    expect(radii.filter((radius) => radius < 0.5).length / 4000).toBeCloseTo(0.25, 1.3);
    expect(velocities[0]).toEqual(near([positions[0][0] / radii[0], positions[0][1] / radii[0], 0], 2));
  });

  test('ShapePartial tapers a cylinder, and opens a disc', () => {
    const cone = births({ Shape: 2, ShapeStyle: 1, ShapePartial: 0 }, [2, 2, 2]);
    expect(extent(cone.positions.map(([x, y, z]) => Math.hypot(x, z) - (1 - y) / 2))).toEqual(near([0, 0]));
    const ring = births({ Shape: 'Disc', ShapePartial: 0.25, EmissionDirection: 'Left' }, [1, 4, 4]);
    expect(extent(ring.positions.map(([, y, z]) => Math.hypot(y, z)))).toEqual(near([1.5, 2], 2));
    expect(ring.velocities[0]).toEqual(near([-1, 0, 0]));
  });

  test('InAndOut shares the rate between two emitters', () => {
    const { emitters } = fromRoblox({ ShapeInOut: 'InAndOut', Speed: [1, 2] }).effect;
    expect(emitters).toMatchObject([
      { rate: 10, speed: { min: 1, max: 2 } },
      { rate: 10, speed: { min: -2, max: -1 } },
    ]);
  });
});

test.each([
  [{ EmitCount: 20, EmitDelay: 0.3 }, {}, [0, 20, 20, 20]],
  [{ EmitCount: '7.9', EmitDelay: '0' }, {}, [7, 7, 7, 7]],
  [{ EmitCount: { Float64: 5 }, EmitDelay: 0.3 }, { ShapeInOut: 'InAndOut', TimeScale: 0.5 }, [0, 5, 5, 5]],
  [{ EmitDuration: 0.55, EmitDelay: 0.3 }, {}, [0, 2, 5, 5]],
  [{ EmitCount: 3, EmitDuration: '0.35' }, {}, [5, 6, 6, 6]],
  [{ EmitCount: 100, EmitDelay: 0.3 }, { Enabled: true }, [2, 105, 110, 170]],
])('the attributes %j play by themselves, with %j', (Attributes, properties, counts) => {
  const world = new ParticleWorld();
  world.add(fromRoblox({ Enabled: false, Rate: 10, Lifetime: 20, Attributes, ...properties }).effect);
  const after = (seconds) => {
    world.step(seconds);
    return world.particleCount;
  };
  expect([0.25, 0.3, 0.5, 6].map(after)).toEqual(counts);
});

test('an emitter that is off gives birth only when asked', () => {
  const world = new ParticleWorld();
  const [emitter] = world.add(fromRoblox({ Enabled: false }).effect).emitters;
  run(world, 60);
  expect([emitter.count, emitter.emit(16)]).toEqual([0, 16]);
});

test.each([
  [
    {
      Squash: [
        [0, 0, 1],
        [1, 1],
      ],
    },
    'approximated Squash',
  ],
  [{ ZOffset: 1 }, 'approximated ZOffset'],
  [{ LightInfluence: 1 }, 'not-imported LightInfluence'],
  [{ LightEmission: 0.7 }, 'approximated LightEmission'],
  [{ Orientation: 'VelocityParallel', Rotation: 30 }, 'approximated Rotation'],
  [{ Orientation: 'VelocityParallel', RotSpeed: 30 }, 'not-imported RotSpeed'],
  [{ Attributes: { EmitCount: 'lots' } }, 'not-imported Attributes.EmitCount'],
  [{ Texture: 'rbxassetid://1' }, 'not-imported Texture'],
  [{ Shape: 'Disc' }, 'not-imported Shape'],
  [{ Lifetime: [1, 30] }, 'approximated Lifetime'],
  [{ Lifetime: 0 }, 'approximated Lifetime'],
  [{ Enabled: false }, 'approximated Enabled'],
  [{ FlipbookLayout: 2, FlipbookFramerate: [5, 9] }, 'approximated FlipbookFramerate'],
  [{ FlipbookLayout: 2, FlipbookMode: 'Random' }, 'approximated FlipbookMode'],
  [{ LockedToPart: true, VelocityInheritance: 1 }, 'not-imported VelocityInheritance'],
  [{ Lifetme: 2 }, 'not-imported Lifetme'],
])('%j is warned of', (properties, note) => expect(notes(fromRoblox(properties))).toEqual([note]));

test.each([
  [[], ''],
  [{ ClassName: 'Beam' }, 'ClassName'],
  [{ Rate: -1 }, 'Rate'],
  [{ Speed: [5, 1] }, 'Speed[1]'],
  [{ Acceleration: [0, 1] }, 'Acceleration'],
  [{ EmissionDirection: 'Up' }, 'EmissionDirection'],
  [{ Shape: 4 }, 'Shape'],
  [{ Color: [255, 0, 0] }, 'Color[0]'],
  [
    {
      Size: [
        [0.5, 1],
        [0, 2],
      ],
    },
    'Size[1][0]',
  ],
])('%j is refused at its path', (properties, path) => {
  expect(refusal(() => fromRoblox(properties))).toMatchObject({ path, code: 'invalid-value' });
});
