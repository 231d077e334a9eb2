// Expected values follow from Unity's manual. They are in Unity's own space, which `inUnity` takes ours back to.
import { ParticleWorld } from 'motes';
import { fromUnity } from 'motes/import';
import { Euler, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { triples } from './support.js';
import {
  builtIn,
  burst,
  bursts,
  constant,
  curve,
  gameObject,
  keys,
  on,
  prefab,
  range,
  reference,
  rgba,
  unityFile,
  vector,
} from './unity-files.js';

const DEGREE = Math.PI / 180;
const near = (numbers, digits = 2) => numbers.map((number) => expect.closeTo(number, digits));
const extent = (numbers) => [Math.min(...numbers), Math.max(...numbers)];
const inUnity = ([x, y, z]) => [x, y, -z];
const turn = (x, y, z) => new Quaternion().setFromEuler(new Euler(x * DEGREE, y * DEGREE, z * DEGREE, 'YXZ'));
const rotated = (...angles) => {
  const { x, y, z, w } = turn(...angles);
  return { m_LocalRotation: { x, y, z, w } };
};
const notes = (text) => fromUnity(text).warnings.map(({ code, path }) => `${code} ${path}`);

function play(text, seconds = 0) {
  const world = new ParticleWorld({ onWarning() {} });
  const { emitters } = world.add(fromUnity(text).effect);
  world.step(1e-7);
  for (let step = 0; step < Math.round(seconds * 100); step++) world.step(0.01);
  const [emitter] = emitters;
  const of = (name) => triples(emitter, name).map(inUnity);
  return { emitters, emitter, positions: of('position'), velocities: of('velocity'), drawn: emitter.instances() };
}

describe('curves', () => {
  const sizeAt = (value, age) => play(prefab({ SizeModule: on({ curve: value }) }), 2 * age).drawn.positionSize[3];
  const weighted = { weightedMode: 3, inWeight: 1, outWeight: 1 };
  test.each([
    ['a constant', constant(3), 0.5, 3],
    ['level ends', curve(2, [0, 0], [1, 1]), 0.25, 2 * (3 / 16 - 2 / 64)],
    ['slopes', curve(1, [0, 0, 0], [1, 1, 2]), 0.7, 0.49],
    ['a step, before', curve(1, [0, 1, 0, 'Infinity'], [0.5, 4], [1, 4]), 0.48, 1],
    ['a step, after', curve(1, [0, 1], [0.5, 4, '-Infinity', 0], [1, 4]), 0.52, 4],
    ['weights', curve(1, [0, 0, 0, 0, weighted], [1, 1, 0, 0, weighted]), 0.435, 0.15625],
    ['ends that hold', curve(1, [0.4, 2], [0.6, 5]), 0.9, 5],
    ['a loop', { ...curve(1), maxCurve: { ...keys([0, 0, 4], [0.25, 1, 4]), m_PostInfinity: 1 } }, 0.6, 0.4],
  ])('%s', (_, value, age, size) => expect(sizeAt(value, age)).toBeCloseTo(size, 1.6));

  test.each([
    ['two constants', range(5, 2)],
    ['two curves', { minMaxState: 2, scalar: 10, minScalar: 7, minCurve: keys([0, 0.2]), maxCurve: keys([0, 0.5]) }],
    ['two constants before 5.6', { minMaxState: 3, scalar: 5, minCurve: keys([0, '.4']), maxCurve: keys([0, 1]) }],
  ])('%s', (_, startSize) => {
    const { emitter } = play(prefab({ InitialModule: { startSize }, EmissionModule: bursts(burst(900)) }));
    expect(extent(emitter.particles.size.subarray(0, 900))).toEqual(near([2, 5], 1));
  });
});

describe('gradients', () => {
  const maxGradient = {
    key0: rgba(1, 0, 0, 1),
    key1: rgba(0, 0, 1, 0),
    ctime0: 0,
    ctime1: 32768,
    atime0: 0,
    atime1: 65535,
  };
  const packed = { ...maxGradient, key0: { rgba: 0xff0000ff }, key1: { rgba: 0x00ff0000 } };
  test.each([
    [maxGradient, [128, 0, 128, 191]],
    [packed, [128, 0, 128, 191]],
    [{ ...maxGradient, m_Mode: 1 }, [0, 0, 255, 0]],
  ])('have colours and alphas at times of their own (%#)', (gradient, color) => {
    const { drawn } = play(prefab({ ColorModule: on({ gradient: { minMaxState: 1, maxGradient: gradient } }) }), 0.5);
    expect([...drawn.color.subarray(0, 4)]).toEqual(near(color, -0.7));
  });
});

describe('emission', () => {
  const InitialModule = { startLifetime: constant(100) };
  test.each([
    ['a rate for the duration', { lengthInSec: 1.05, EmissionModule: on({ rateOverTime: constant(10) }) }, 10],
    [
      'a delay and a speed',
      { startDelay: constant(0.55), simulationSpeed: 0.5, EmissionModule: on({ rateOverTime: constant(10) }) },
      4,
    ],
    [
      'a prewarm of one loop',
      { looping: 1, prewarm: 1, lengthInSec: 3.05, EmissionModule: on({ rateOverTime: constant(10) }) },
      50,
    ],
    ['cycles', { EmissionModule: bursts(burst(3, { cycleCount: 4, repeatInterval: 0.1 }), burst(9, { time: 7 })) }, 12],
    [
      'endless cycles',
      { lengthInSec: 1, EmissionModule: bursts(burst(2, { time: 0.5, cycleCount: 0, repeatInterval: 0.2 })) },
      6,
    ],
    ['a limit', { InitialModule: { ...InitialModule, maxNumParticles: 7 }, EmissionModule: bursts(burst(30)) }, 7],
    ['a life with no end', { InitialModule: { startLifetime: constant('Infinity') } }, 1],
    [
      "5.5's bursts",
      { EmissionModule: on({ m_Type: 1, rate: constant(99), cnt0: 4, cnt1: 30, time0: 0, m_BurstCount: 1 }) },
      4,
    ],
    ["5.6's bursts", { EmissionModule: bursts({ time: 0, minCount: 6, maxCount: 6 }) }, 6],
  ])('%s', (_, system, count) => expect(play(prefab({ InitialModule, ...system }), 2).emitter.count).toBe(count));

  test.each([
    [8, 0, 'local'],
    [8, 1, 'world'],
    [4, 1, 'local'],
    [4, 0, 'world'],
  ])('in version %i, moveWithTransform %i is %s space', (serializedVersion, moveWithTransform, space) => {
    expect(play(prefab({ serializedVersion, moveWithTransform })).emitter.settings.space).toBe(space);
  });
});

describe('shapes', () => {
  const births = (shape, transform, count = 1000) =>
    play(
      prefab(
        { InitialModule: { startSpeed: constant(1) }, EmissionModule: bursts(burst(count)), ShapeModule: on(shape) },
        {},
        transform,
      ),
    );
  const box = ({ positions }) => [0, 1, 2].flatMap((axis) => extent(positions.map((at) => at[axis])));

  test.each([
    ['sphere', { type: 0, radius: { value: 2 }, radiusThickness: 0 }, [-2, 2, -2, 2, -2, 2]],
    ['hemisphere shell', { type: 3, radius: 1 }, [-1, 1, -1, 1, 0, 1]],
    ['cone volume', { type: 8, radius: 1, angle: 0, length: 3 }, [-1, 1, -1, 1, 0, 3]],
    ['quarter circle', { type: 10, radius: 1, arc: { value: 90 } }, [0, 1, 0, 1, 0, 0]],
    ['box', { type: 5, m_Scale: vector(2, 4, 6), m_Position: vector(0, 0, 3) }, [-1, 1, -2, 2, 0, 6]],
    ['old box', { type: 5, boxX: 2, boxY: 4, boxZ: 6 }, [-1, 1, -2, 2, -3, 3]],
    ['box edge', { type: 16, m_Scale: vector(2, 4, 6) }, [-1, 1, -2, 2, -3, 3]],
    ['turned rectangle', { type: 18, m_Scale: vector(2, 4, 9), m_Rotation: vector(90, 90, 0) }, [-2, 2, 0, 0, -1, 1]],
    ['edge', { type: 12, radius: 3 }, [-3, 3, 0, 0, 0, 0]],
    [
      'half donut',
      { type: 17, radius: 2, donutRadius: 0.5, radiusThickness: 0, arc: 180 },
      [-2.5, 2.5, 0, 2.5, -0.5, 0.5],
    ],
    ['plane', { type: 6, placementMode: 2, m_Mesh: builtIn(10209) }, [-5, 5, 0, 0, -5, 5]],
  ])('a %s has its bounds', (_, shape, bounds) => expect(box(births(shape))).toEqual(near(bounds, 0.5)));

  test.each([
    [{ type: 5 }, [0, 0, 1]],
    [{ type: 12 }, [0, 1, 0]],
    [{ type: 6, m_Mesh: builtIn(10209) }, [0, 1, 0]],
    [{ type: 6, m_Mesh: builtIn(10210) }, [0, 0, -1]],
    [{ enabled: 0 }, [0, 0, 1]],
  ])('%j launches along %j', (shape, way) => expect(births(shape).velocities[0]).toEqual(near(way)));

  test("a cone's rim leans by its angle, about the axis that both rotations give", () => {
    const axis = new Vector3(0, 0, 1).applyQuaternion(turn(10, 20, 30)).applyQuaternion(turn(-70, 40, 5));
    const { velocities } = births(
      { type: 4, angle: 25, radiusThickness: 0, m_Rotation: vector(10, 20, 30) },
      rotated(-70, 40, 5),
    );
    expect(extent(velocities.map((way) => axis.angleTo(new Vector3(...way)) / DEGREE))).toEqual(near([25, 25], 1));
  });

  test('a flattened cone is a fan', () => {
    const { velocities } = births({ type: 4, angle: 30, m_Scale: vector(1, 0, 1) });
    expect([0, 1].flatMap((axis) => extent(velocities.map((way) => way[axis])))).toEqual(near([-0.5, 0.5, 0, 0], 1));
  });

  test('a burst spreads evenly round an arc, and a loop goes round in time', () => {
    const spread = births({ type: 11, arc: { value: 360, mode: 3 } }, {}, 4);
    expect(spread.positions).toEqual(
      [
        [1, 0, 0],
        [0, 1, 0],
        [-1, 0, 0],
        [0, -1, 0],
      ].map((at) => near(at)),
    );
    const ShapeModule = on({ type: 11, arc: { value: 360, mode: 1, speed: constant(0.5) } });
    expect(play(prefab({ ShapeModule, EmissionModule: bursts(burst(1, { time: 0.5 })) }), 1).positions).toEqual([
      near([0, 1, 0], 1),
    ]);
  });
});

describe('motion', () => {
  const moving = { startSpeed: constant(4) };
  test.each([
    ['gravity', { InitialModule: { gravityModifier: constant(2) } }, [0, -9.81, 0]],
    ['a local force', { ForceModule: on({ z: constant(4) }) }, [0, 2, 0]],
    ['a world force', { ForceModule: on({ z: constant(4), inWorldSpace: 1 }) }, [0, 0, 2]],
    ['a local velocity', { VelocityModule: on({ x: constant(1), y: constant(3) }) }, [1, 0, -3]],
    [
      'a speed modifier',
      { InitialModule: moving, VelocityModule: on({ x: constant(2), speedModifier: constant(0.5) }) },
      [1, 2, 0],
    ],
    [
      'a radial velocity',
      {
        ShapeModule: on({ type: 18, m_Scale: vector(0, 0, 0), m_Position: vector(1, 0, 0) }),
        VelocityModule: on({ radial: constant(2) }),
      },
      [3, 0, 0],
    ],
    [
      'an orbit',
      { VelocityModule: on({ orbitalZ: constant(Math.PI / 2), orbitalOffsetX: constant(-1) }) },
      [-1, 0, -1],
    ],
    [
      'a speed limit',
      { InitialModule: moving, ClampVelocityModule: on({ magnitude: constant(1), dampen: 1 }) },
      [0, 1, 0],
    ],
  ])('%s, on a system that points up', (_, system, place) => {
    expect(play(prefab(system, {}, rotated(-90, 0, 0)), 1).positions).toEqual([near(place, 1)]);
  });

  test.each([
    [0, 6, 6],
    [1, 3, 3],
    [2, 6, 1],
  ])('scaling mode %i scales the shape by %i, and sizes and speeds by %i', (scalingMode, shape, rest) => {
    const system = { scalingMode, InitialModule: { startSpeed: constant(1) }, ShapeModule: on({ type: 1, radius: 1 }) };
    const { positions, velocities, drawn } = play(
      unityFile(
        ...gameObject(10, 'Root', {
          transform: { m_LocalPosition: vector(9, 9, 9), m_LocalScale: vector(2, 2, 2), ...rotated(0, 90, 0) },
        }),
        ...gameObject(20, 'Fire', {
          parent: 10,
          system,
          transform: { m_LocalPosition: vector(1, 0, 0), m_LocalScale: vector(3, 3, 3) },
        }),
      ),
    );
    const [[x, y, z]] = positions;
    expect([Math.hypot(x, y, z + 2), Math.hypot(...velocities[0]), drawn.positionSize[3]]).toEqual(
      near([shape, rest, rest]),
    );
  });

  test('a plane stops particles where its transform is', () => {
    const CollisionModule = on({ type: 0, m_Planes: [reference(21)], m_Bounce: constant(0), radiusScale: 0 });
    const text = unityFile(
      ...gameObject(10, 'Fire', { system: { InitialModule: moving, CollisionModule } }),
      ...gameObject(20, 'Wall', { parent: 10, transform: { m_LocalPosition: vector(0, 0, 3), ...rotated(-90, 0, 0) } }),
    );
    expect(play(text, 1.5).positions).toEqual([near([0, 0, 3])]);
  });
});

describe('rotation', () => {
  const MESH = { m_RenderMode: 4, m_Mesh: builtIn(10202) };
  const radians = (degrees) => constant(degrees * DEGREE);
  const degreesFrom = ({ drawn: { orientation } }, expected) =>
    new Quaternion(-orientation[0], -orientation[1], orientation[2], orientation[3]).angleTo(expected) / DEGREE;

  test('a billboard turns clockwise', () => {
    const { drawn } = play(
      prefab({ InitialModule: { startRotation: radians(30) }, RotationModule: on({ curve: radians(60) }) }),
      1,
    );
    expect(Math.sin(drawn.rotation[0])).toBeCloseTo(-1, 3);
  });

  test.each([
    [
      [20, 50, -35],
      [10, 20, 30],
      [0, 0, 40],
    ],
    [[0, 0, 0], [25, 0, 0], [0, 40, 0], 'inexact'],
    [
      [-90, 0, 0],
      [0, 0, 15],
      [0, 40, 70],
    ],
    [
      [0, 90, 0],
      [0, 0, 0],
      [40, 0, 0],
    ],
  ])('a mesh under %j, from %j and spinning by %j', (frame, start, spin, isInexact) => {
    const [startRotationX, startRotationY, startRotation] = start.map(radians);
    const RotationModule = on({ separateAxes: 1, x: radians(spin[0]), y: radians(spin[1]), curve: radians(spin[2]) });
    const InitialModule = { rotation3D: 1, startRotationX, startRotationY, startRotation };
    const text = prefab({ InitialModule, RotationModule }, { ...MESH, m_RenderAlignment: 2 }, rotated(...frame));
    const expected = turn(...frame).multiply(turn(...start.map((angle, axis) => angle + spin[axis])));
    expect(degreesFrom(play(text, 1), expected) > 0.2).toBe(Boolean(isInexact));
    expect(notes(text)).toEqual(isInexact ? ['approximated Fire.InitialModule.rotation3D'] : []);
  });

  test('a mesh that aligns with its velocity points forward along it', () => {
    const text = prefab(
      { InitialModule: { startSpeed: constant(1) } },
      { ...MESH, m_RenderAlignment: 4 },
      rotated(-30, 60, 0),
    );
    expect(degreesFrom(play(text, 0.1), turn(-30, 60, 0))).toBeLessThan(0.2);
  });
});

describe('drawing', () => {
  test.each([
    [
      { m_RenderMode: 1, m_LengthScale: 3, m_VelocityScale: 0.1 },
      { mode: 'stretched', stretchLength: 3, stretch: 0.1, pivot: [0.5, 0, 0] },
    ],
    [{ m_RenderMode: 2 }, { mode: 'flat' }],
    [
      { m_RenderMode: 3, m_Pivot: vector(0, 0.5, 0) },
      { mode: 'upright', pivot: [0, -0.5, 0] },
    ],
    [
      { m_RenderAlignment: 1, m_SortMode: 3, m_SortingOrder: 4 },
      { mode: 'oriented', sort: 'newest', order: 4 },
    ],
    [{ m_Enabled: 0 }, { mode: 'none' }],
  ])('%j', (renderer, render) => expect(play(prefab({}, renderer)).emitter.settings.render).toMatchObject(render));

  test("a stretched sprite's length is its size along Y", () => {
    const InitialModule = { size3D: 1, startSize: constant(2), startSizeY: constant(5) };
    const { positionSize, scale } = play(prefab({ InitialModule }, { m_RenderMode: 1 })).drawn;
    expect([scale[0], scale[1]].map((factor) => factor * positionSize[3])).toEqual(near([5, 2]));
  });

  const frameOverTime = curve(0.9999, [0, 0, 1], [1, 1, 1]);
  test.each([
    [{ frameOverTime }, [0, 3, 7]],
    [{ frameOverTime, cycles: 2 }, [0, 6, 7]],
    [{ frameOverTime, startFrame: constant(0.25) }, [2, 5, 1]],
    [{ frameOverTime: constant(0.625) }, [5, 5, 5]],
    [{ frameOverTime, animationType: 1, rowMode: 0, rowIndex: 1 }, [4, 5, 7]],
    [{ timeMode: 2, fps: 5 }, [0, 4, 1]],
  ])('the sheet %j', (fields, frames) => {
    const text = prefab({ UVModule: on({ tilesX: 4, tilesY: 2, ...fields }) });
    expect([0.1, 0.85, 1.9].map((seconds) => play(text, seconds).drawn.frame[0])).toEqual(frames);
  });

  test("a trail's lifetime is a share of its particle's, and a ribbon joins them all", () => {
    const InitialModule = { startSpeed: constant(4) };
    const trail = play(
      prefab({ InitialModule, TrailModule: on({ lifetime: constant(0.25), minVertexDistance: 0 }) }),
      1,
    );
    const { starts, positionWidth } = trail.emitter.strips();
    expect([positionWidth[2], positionWidth[4 * starts[1] - 2]]).toEqual(near([-4, -2], 1));

    const stream = { InitialModule, ShapeModule: on({ type: 4 }), EmissionModule: on({ rateOverTime: constant(9) }) };
    const { emitters } = play(prefab({ ...stream, TrailModule: on({ mode: 1 }) }), 1);
    expect(emitters.map(({ settings }) => settings.render.mode)).toEqual(['ribbon', 'billboard']);
    expect(triples(emitters[0], 'position')).toEqual(triples(emitters[1], 'position'));
  });
});

describe('sub-emitters', () => {
  const family = (type, EmissionModule, childLinks = []) =>
    unityFile(
      ...gameObject(10, 'Rocket', { system: { SubModule: on({ subEmitters: [{ emitter: reference(22), type }] }) } }),
      ...gameObject(20, 'Smoke', {
        parent: 10,
        system: {
          looping: 1,
          InitialModule: { startLifetime: constant(9) },
          EmissionModule,
          SubModule: on({ subEmitters: childLinks }),
        },
      }),
    );
  const both = { ...bursts(burst(5)), rateOverTime: constant(10.2) };

  test.each([
    ['birth emits for as long as the parent lives', 0, [15, 25]],
    ['death fires only the bursts', 2, [0, 5]],
    ['manual leaves the child waiting', 4, [0, 0]],
  ])('%s', (_, type, counts) => {
    expect([1, 3].map((seconds) => play(family(type, both), seconds).emitters[1].count)).toEqual(counts);
  });

  test('a cycle is cut', () => {
    expect(notes(family(2, both, [{ emitter: reference(12), type: 2 }]))).toEqual([
      'not-imported Rocket/Smoke.SubModule.subEmitters[0]',
    ]);
  });
});

test.each([
  [{}, []],
  [{ LightsModule: { enabled: 0 }, FutureModule: { enabled: 0 }, cullingMode: 1 }, []],
  [{ LightsModule: on() }, ['not-imported Fire.LightsModule']],
  [{ TriggerModule: on() }, ['not-imported Fire.TriggerModule']],
  [{ ExternalForcesModule: on() }, ['not-imported Fire.ExternalForcesModule']],
  [
    { NoiseModule: on({ sizeAmount: constant(1) }) },
    ['not-imported Fire.NoiseModule.sizeAmount', 'approximated Fire.NoiseModule'],
  ],
  [{ CollisionModule: on({ type: 1 }) }, ['approximated Fire.CollisionModule.type']],
  [{ ShapeModule: on({ type: 14 }) }, ['not-imported Fire.ShapeModule.type']],
  [{ ShapeModule: on({ type: 99 }) }, ['not-imported Fire.ShapeModule.type']],
  [
    { FutureModule: on(), SizeModule: on({ wobble: 1 }) },
    ['not-imported Fire.FutureModule', 'not-imported Fire.SizeModule.wobble'],
  ],
  [{ ringBufferMode: 1 }, ['not-imported Fire.ringBufferMode']],
  [{ InitialModule: { startSpeed: constant('Infinity') } }, ['approximated Fire.InitialModule.startSpeed.scalar']],
])('%j has the warnings %j', (system, expected) => expect(notes(prefab(system))).toEqual(expected));
