// Every public call, with each part of its arguments replaced in turn by each of a list of bad values.
import * as motes from 'motes';
import { Colliders } from 'motes/colliders';
import { describe, expect, it } from 'vitest';
import { refusal } from '../support.js';

const { Effect, Emitter, MotesError, Particles, ParticleWorld, field } = motes;

const cycle = { emitters: [] };
cycle.emitters.push(cycle);

const NON_FINITE = [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
const BAD = [
  ...NON_FINITE,
  ...[undefined, null, true, -1, 0, 0.5, 2 ** 32, 1e300, 10n, Symbol('bad'), '', '1', '__proto__', 'constructor'],
  ...[[], [[]], [null], Array(3), Array(16), Array(16).fill(0), new Float32Array(1), new ArrayBuffer(64), new Map()],
  ...[{}, Object.create(null), { length: 16 }, { length: 2 ** 32 }, JSON.parse('{"__proto__":{"polluted":1}}'), cycle],
  () => {},
];

const MATRIX = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1];
const POINT = [1, 2, 3];
const CURVE = {
  keys: [
    [0, 1],
    [1, 2],
  ],
  interpolation: 'smooth',
};
const GRADIENT = [
  [0, '#fff'],
  [1, [1, 0, 0]],
];
const SETTINGS = {
  name: 'a',
  rate: 20,
  capacity: 50,
  lifetime: { min: 1, max: 2 },
  bursts: [{ count: 2 }],
  modules: [
    { type: 'sphere', radius: 1 },
    { type: 'mesh', positions: [0, 0, 0, 1, 0, 0, 0, 0, 1] },
  ],
};
const PARAMS = { n: { type: 'number', default: 0.5 }, v: { type: 'vector', default: [0, 0, 0] } };
const EFFECT = { version: 1, params: PARAMS, emitters: [SETTINGS] };
const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 0, 1];
const MULTIPLIERS = { rateScale: 2, speedScale: 2, sizeScale: 2, lifetimeScale: 2, opacity: 0.5, tint: [1, 0, 0] };
const PLUGIN = {
  type: 'test.plugin',
  title: 'T',
  attributes: ['a'],
  fields: { n: field.number(1, { min: 0 }) },
  update() {},
};
const FLIGHT = { position: POINT, acceleration: POINT, drag: 1, wind: POINT };
const listener = () => {};

function scene() {
  const world = new ParticleWorld({ maxBytes: 2 << 20, onWarning() {} });
  const effect = world.add(EFFECT);
  world.step(0.5);
  const [emitter] = effect.emitters;
  const colliders = new Colliders(world);
  return { motes, colliders, collider: colliders.sphere(), world, effect, emitter, particles: emitter.particles };
}

/** Good arguments for each call, by the object that it belongs to. A name that ends in = is a setter. */
const CALLS = {
  motes: {
    ParticleWorld: [
      {
        seed: 1,
        modules: [PLUGIN],
        maxStep: 1,
        maxElapsed: 1,
        fixedStep: 1,
        maxBytes: 1e7,
        wasm: undefined,
        onWarning: listener,
      },
    ],
    checkEffect: [EFFECT, { modules: [motes.defineModule(PLUGIN)] }],
    parseEffect: [
      '{"emitters":[{"modules":[{"type":"test.plugin","n":"2"}]}]}',
      { modules: [motes.defineModule(PLUGIN)] },
    ],
    parseAttachments: ['{"attachments":{}}'],
    defineModule: [PLUGIN],
    predictMotion: [{ ...FLIGHT, velocity: POINT }, 10, 0.1],
    launchVelocity: [{ ...FLIGHT, target: { x: 1, y: 2, z: 3 } }, 10, 0.1],
    transformPoint: [MATRIX, POINT],
    sampleCurve: [CURVE, 0.5],
    sampleGradient: [GRADIENT, 0.5],
    pointsFromImage: [{ width: 1, height: 1, data: Uint8Array.of(9, 9, 9, 255) }, {}],
    toRgba: [[1, 0, 0]],
  },
  world: {
    add: [
      EFFECT,
      {
        seed: 1,
        transform: MATRIX,
        offset: POINT,
        inheritScale: false,
        autoDispose: true,
        params: { n: 1 },
        offscreen: 'pause',
        priority: 1,
        ...MULTIPLIERS,
      },
    ],
    effect: [1],
    step: [0.1],
    update: [0.1],
    registerModule: [PLUGIN, { replace: true }],
    addCollisionProvider: [{ collide: listener }],
    on: ['add', listener],
    snapshot: [],
    restore: [scene().world.snapshot()],
    hash: [],
    shiftOrigin: [POINT],
    'wind=': [POINT],
    'profile=': [true],
    'particleBudget=': [100],
  },
  effect: {
    emitter: ['a'],
    play: [],
    pause: [],
    stop: [],
    clear: [],
    toJSON: [],
    restart: [{ seed: 2 }],
    seek: [0.1],
    setTransform: [MATRIX, POINT],
    setPosition: POINT,
    teleport: [MATRIX, POINT],
    set: [EFFECT],
    on: ['finished', listener],
    bounds: [{ min: [], max: [] }],
    'timeScale=': [2],
    'visible=': [false],
    setVelocity: [POINT],
    setParam: ['v', POINT],
    getParam: ['n'],
    ...Object.fromEntries(Object.entries(MULTIPLIERS).map(([name, value]) => [`${name}=`, [value]])),
  },
  emitter: {
    emit: [
      2,
      {
        position: POINT,
        direction: POINT,
        velocity: POINT,
        tag: 1,
        color: [1, 0, 0],
        size: 1,
        lifetime: 1,
        sizes: undefined,
      },
    ],
    setMeshPositions: [TRIANGLE],
    set: [{ ...SETTINGS, render: { blend: 'additive' } }],
    setModule: [0, { radius: 2 }],
    instances: [{ sortFrom: POINT, inFront: undefined, velocity: true }],
    strips: [],
    bounds: [{ min: [], max: [] }],
    on: ['death', listener],
  },
  particles: { kill: [0] },
  colliders: {
    plane: [{ normal: POINT, position: POINT, id: 5, layers: 1 }],
    sphere: [{ radius: 2, transform: MATRIX }],
    box: [{ size: POINT }],
    tileGrid: [{ tiles: Uint8Array.of(1, 0), columns: 2, tileSize: 1 }],
    capsule: [{ radius: 1, height: 3, trigger: true }],
    heightfield: [{ heights: [0, 1, 2, 3], columns: 2, cellSize: 1 }],
    mesh: [{ positions: TRIANGLE, indices: [0, 1, 2] }],
    raycast: [POINT, POINT, { maxDistance: 5, layerMask: 1 }],
  },
  collider: { moveTo: [POINT, 0.1], setTransform: [MATRIX, 0.1], 'layers=': [2] },
};

const ALL = Object.entries(CALLS).flatMap(([owner, calls]) =>
  Object.entries(calls).map(([name, good]) => [owner, name, good]),
);

function invoke(target, name, parts) {
  if (name.endsWith('=')) return Reflect.set(target, name.slice(0, -1), parts[0]);
  return name === 'ParticleWorld' ? new ParticleWorld(...parts) : target[name](...parts);
}

/** Copies of `value` with one part replaced, each with the place and the good part that it replaces. */
function* spoiled(value, bad, place = '') {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return;
  for (const key of Object.keys(value).filter((_, i) => value.length !== 16 || i % 15 === 0)) {
    const put = (part) => Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: part });
    yield [put(bad), `${place}/${key}`, value[key]];
    for (const [part, ...rest] of spoiled(value[key], bad, `${place}/${key}`)) yield [put(part), ...rest];
  }
}

/** These answer rather than refuse, or only write to their argument. */
const QUERIES = ['checkEffect', 'effect', 'bounds'];

it('the table has every public function, method and setter', () => {
  const methodsOf = ({ prototype }) =>
    Object.entries(Object.getOwnPropertyDescriptors(prototype)).flatMap(([name, { value, set }]) =>
      set ? `${name}=` : value && name !== 'constructor' && name !== 'dispose' ? name : [],
    );
  const classes = {
    world: ParticleWorld,
    effect: Effect,
    emitter: Emitter,
    particles: Particles,
    colliders: Colliders,
  };
  for (const [owner, type] of Object.entries(classes))
    expect(Object.keys(CALLS[owner]).sort()).toEqual(methodsOf(type).sort());
  const functions = Object.entries(motes).flatMap(([name, value]) =>
    typeof value === 'function' && /^[a-z]/.test(name) ? name : [],
  );
  expect(Object.keys(CALLS.motes)).toEqual(expect.arrayContaining(functions));
});

it.each(ALL)('%s.%s takes a bad value or refuses it with a MotesError that changes nothing', (owner, name, good) => {
  invoke(scene()[owner], name, good);
  const faults = [];
  let objects = scene();
  const before = Buffer.from(objects.world.snapshot());
  for (const [index, bad] of BAD.entries()) {
    for (const [parts, place, replaced] of spoiled(good, bad)) {
      const note = (what) => faults.push(`${place} = BAD[${index}]: ${what}`);
      try {
        invoke(objects[owner], name, parts);
      } catch (error) {
        if (!(error instanceof MotesError)) note(error);
        if (owner !== 'motes' && !before.equals(objects.world.snapshot())) note('the world changed');
        continue;
      }
      const meansNone =
        /particleBudget=|emit \/1\/lifetime|maxDistance/.test(`${name} ${place}`) && bad === Number.POSITIVE_INFINITY;
      if (typeof replaced === 'number' && NON_FINITE.includes(bad) && !QUERIES.includes(name) && !meansNone)
        note('accepted');
      if (owner === 'motes') continue;
      objects.world.update(0.05);
      new ParticleWorld({ onWarning() {} }).restore(objects.world.snapshot());
      objects = scene();
    }
  }
  expect(faults.slice(0, 12)).toEqual([]);
  expect({}.polluted).toBeUndefined();
});

describe('after disposal', () => {
  it.each(ALL.filter(([owner]) => owner !== 'motes'))('%s.%s is refused', (owner, name, good) => {
    const objects = scene();
    for (let twice = 0; twice < 2; twice++) ('dispose' in objects[owner] ? objects[owner] : objects.effect).dispose();
    expect(refusal(() => invoke(objects[owner], name, good)).code).toBe('disposed');
  });

  it('every property can be read, or is refused', () => {
    const { world, effect, emitter, particles } = scene();
    world.dispose();
    for (const object of [world, effect, emitter, particles]) {
      for (const name of Object.getOwnPropertyNames(Object.getPrototypeOf(object))) {
        try {
          object[name];
        } catch (error) {
          expect(error.code, name).toBe('disposed');
        }
      }
    }
    expect([world.particleCount, world.stats.bytes, emitter.count]).toEqual([0, 0, 0]);
  });
});

describe('from inside user code', () => {
  const hook = (name) => (world, call) => world.registerModule({ type: 'test.hook', [name]: call });
  const PLACES = {
    update: hook('update'),
    onEmit: hook('onEmit'),
    provider: (world, collide) => world.addCollisionProvider({ collide }),
    listener: (world, call) => world.effect(1).emitters[0].on('death', call),
  };
  const DISPOSALS = [
    ['world', 'dispose', []],
    ['effect', 'dispose', []],
  ];

  it.each(Object.keys(PLACES))('every call from a %s works, or is refused as reentrant', (place) => {
    const refused = [];
    for (const [owner, name, good] of [...ALL.filter(([each]) => each !== 'motes'), ...DISPOSALS]) {
      const objects = scene();
      const { world, emitter } = objects;
      emitter.set({ modules: [...SETTINGS.modules, { type: 'test.hook' }, { type: 'collision', providers: true }] });
      let calls = 0;
      PLACES[place](world, () => {
        try {
          if (calls++ === 0) invoke(objects[owner], name, good);
        } catch (error) {
          refused.push(`${name} ${error.code}`);
        }
      });
      emitter.particles.kill(0);
      world.update(0.2);
      expect(calls, name).toBeGreaterThan(0);
      if (!world.disposed) world.restore(world.snapshot());
    }
    const names = [
      'step',
      'update',
      ...(place === 'listener' ? ['restore'] : ['snapshot', 'restore', 'hash', 'instances', 'strips']),
    ];
    expect(refused).toEqual(names.map((name) => `${name} reentrant`));
  });
});
