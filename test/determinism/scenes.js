// The scenes behind hashes.json. Every engine loads this file as it is, and hands it the package.
// Between them they use every built-in module, moving transforms and uneven steps.

const range = (min, max) => ({ min, max });
const ramp = (...values) => values.map((value, i) => [i / (values.length - 1), value]);
const smooth = (...values) => ({ keys: ramp(...values), interpolation: 'smooth' });
const GRAVITY = [0, -9.81, 0];

const spray = (modules, settings) => ({
  rate: 130,
  lifetime: range(0.4, 1.1),
  speed: range(1, 4),
  spread: 35,
  modules,
  ...settings,
});

const SHAPES = [
  [{ type: 'sphere', radius: 2, innerRadius: 0.7, hemisphere: true }],
  [
    { type: 'box', size: [1, 2, 3], surface: true },
    { type: 'shapeTransform', scale: [1, 0.3, 2], axis: [1, 2, 3], angle: range(10, 80) },
  ],
  [
    { type: 'circle', radius: 1.3, arc: 250, evenlySpaced: true },
    { type: 'launchAngle', angle: range(-40, 70) },
  ],
  [{ type: 'cylinder', innerRadius: 0.4, height: 3, arc: 100 }],
  [
    {
      type: 'line',
      points: [
        [0, 0, 0],
        [1, 2, 0.3],
        [-3, 1, 1],
      ],
      closed: true,
    },
  ],
  [{ type: 'mesh', positions: [0, 0, 0, 1.1, 0, 0.2, 0, 2.3, 0, 0.4, 0.5, 3], indices: [0, 1, 2, 1, 2, 3] }],
  [{ type: 'galaxy', radius: range(0.1, 9), discHeight: range(-1, 1), deltaAngle: 23 }],
].map((modules, i) => spray(modules, { direction: i % 2 ? 'outward' : [1, 3, -2] }));

const FORCES = [
  { type: 'force', force: [3, 1, -2], curve: smooth(0, 2, -1), axes: 'effect' },
  { type: 'attractor', position: [1, 2, 0], strength: 14, falloff: 'inverseSquare', killRadius: 0.3 },
  { type: 'vortex', axis: [1, 4, 2], pull: 3, falloff: 'inverse' },
  { type: 'orbit', axis: [2, 1, 1], speed: 133 },
  { type: 'noise', strength: 9, frequency: 1.7, octaves: 3, scroll: [0.3, 0.1, 0] },
  { type: 'speedLimit', limit: ramp(3, 0.5), damping: 0.3 },
  { type: 'speedOverLife', curve: range(ramp(5, 0), smooth(2, 7, 1)) },
  { type: 'path', speed: ramp(2, 6), length: 3 },
].map((module, i) => spray([module], { drag: 0.7 * i - 1, followWind: true, space: i % 2 ? 'local' : 'world' }));

const LOOKS = [
  [
    { type: 'faceVelocity', angle: 17 },
    { type: 'sizeBySpeed', maxSpeed: 6 },
  ],
  [
    { type: 'rotationBySpeed', maxSpeed: 7 },
    { type: 'colorBySpeed', gradient: smooth('#f00', '#0f08', '#00f') },
  ],
  [{ type: 'spinOverLife' }, { type: 'sizeOverLife', curve: smooth(0.2, 1, 0), period: 0.37 }],
  [
    { type: 'colorOverLife', gradient: ramp('#fff', '#3080ff00') },
    { type: 'textureSheet', columns: 4, rows: 3, randomStart: true },
  ],
].map((modules, i) =>
  spray(modules, {
    acceleration: GRAVITY,
    size: range(0.1, 0.6),
    rotation: range(-400, 400),
    angularVelocity: range(-300, 90),
    color: [range('#123', '#fed'), { gradient: ramp('#f80', '#08f') }, '#abc'][i % 3],
  }),
);

const FAMILY = [
  spray(
    [
      {
        type: 'collision',
        ground: [0, -0.4, 0],
        groundNormal: [0.2, 1, 0.1],
        bounce: 0.6,
        friction: 0.2,
        lifetimeLoss: 0.1,
      },
      { type: 'subEmitter', on: 'collision', emitter: 'splash', count: 2, alignToNormal: true },
      { type: 'subEmitter', on: 'death', emitter: 'splash', inheritVelocity: 0.4, inheritColor: true },
      { type: 'golden.heat' },
    ],
    {
      rate: smooth(20, 200, 60),
      rateOverDistance: 9,
      bursts: [{ time: 0.1, count: 12, cycles: 'forever', interval: 0.13, probability: 0.7 }],
      duration: 0.9,
      prewarm: 0.3,
      inheritVelocity: 0.3,
      acceleration: GRAVITY,
      color: range('#f00', '#ff0'),
    },
  ),
  { name: 'splash', lifetime: 0.3, speed: 2, spread: 50, timeScale: 2.7, space: 'local' },
];

const BOUNCING = spray([{ type: 'collision', providers: true, friction: 0.1 }], {
  rate: 400,
  spread: 180,
  size: 0.1,
  acceleration: GRAVITY,
});

const ACCELERATING = spray(
  [
    { type: 'launchAngle', angle: range(5, 300), evenlySpaced: true },
    { type: 'speedLimit', limit: 3, countsAcceleration: true },
    { type: 'spinOverLife', acceleration: 170 },
  ],
  { bursts: [{ count: 7 }], direction: [1, 1, 0], acceleration: GRAVITY },
);

/** Large enough to be shared out between threads. */
const CROWD = spray(
  [
    { type: 'sphere' },
    { type: 'noise' },
    { type: 'collision', ground: -1 },
    { type: 'colorOverLife', alpha: ramp(1, 0) },
  ],
  { rate: 160_000, bursts: [{ count: 70_000 }], lifetime: range(0.1, 0.9), drag: 0.4, acceleration: GRAVITY },
);

const DRIFTING = spray(
  [
    { type: 'velocityOverLife', x: ramp(2, -3), radial: range(-1, 2), multiplier: smooth(1, 0.2, 2) },
    { type: 'orbit' },
    { type: 'faceVelocity' },
    { type: 'collision', ground: -0.3 },
  ],
  { acceleration: GRAVITY, angularVelocity: range(-200, 300), angularDrag: 1.3, inheritRotation: true },
);

const STEERED = [
  [{ type: 'cone', radius: 0.5, innerRadius: 0.1, angle: 40, arc: 300, length: 0.7 }],
  [{ type: 'airResistance', coefficient: range(0.2, ramp(1, 3)) }],
  [{ type: 'homing', target: [1, 0.5, 0], delay: 0.1, turnRate: 500, killRadius: 0.3 }],
  [{ type: 'homing', target: [-1, 2, 1], arriveIn: 0.6 }],
  [{ type: 'wrap', size: [1, 1.5, 0] }],
  [
    { type: 'killZone', shape: 'sphere', radius: 1.5, inside: false },
    { type: 'killZone', position: [0, 1, 0], size: [3, 0.01, 0.5] },
    { type: 'killZone', shape: 'plane', position: [0, -1, 0], axes: 'world' },
  ],
].map((modules, i) =>
  spray(modules, { direction: 'outward', acceleration: GRAVITY, followWind: true, space: i % 2 ? 'world' : 'local' }),
);

const TRAILING = [
  spray(
    [
      { type: 'noise', quality: 'fast', octaves: 2, strength: ramp(9, 1), scroll: 0.4 },
      { type: 'vortex', strength: range(1, 5) },
      { type: 'attractor', strength: smooth(0, 8, 2) },
      { type: 'subEmitter', on: 'life', emitter: 'puff', rate: 9, rateOverDistance: 2, probability: 0.6 },
      { type: 'subEmitter', emitter: 'puff', count: 2, probability: 0.5, inheritSize: true },
    ],
    { rate: 20, size: range(1, 2), bursts: [{ count: range(2, 9), cycles: 'forever', interval: 0.2 }] },
  ),
  { name: 'puff', lifetime: 0.3, speed: 1, spread: 90, acceleration: GRAVITY },
];

const AIMED = [
  [{ type: 'grid' }, { type: 'launchRange', round: true }, { type: 'orbit', curve: range(1, ramp(0, 3)) }],
  [{ type: 'sphere', arc: 200 }, { type: 'shapeFill' }, { type: 'nozzle' }, { type: 'launchRange', deflect: true }],
  [
    {
      type: 'colorOverLife',
      otherGradient: [
        [0, '#ff8000'],
        [1, '#0040ff20'],
      ],
    },
  ],
].map((modules) => spray(modules));

const BOUND = {
  params: {
    power: { type: 'number', default: 0.4 },
    team: { type: 'color', default: '#f80' },
    goal: { type: 'vector', default: [1, 2, 0] },
  },
  emitters: [
    spray([{ type: 'homing', target: { param: 'goal' } }], {
      rate: { param: 'power', curve: smooth(20, 300, 90) },
      color: range('#000', { param: 'team' }),
    }),
    spray([{ type: 'sphere', radius: { param: 'power' } }], { drag: { param: 'power' }, space: 'local' }),
  ],
};

function steer(effect, t) {
  effect.setParam('power', t);
  effect.setParam('team', [t, 0.3, 1 - t]);
  effect.setParam('goal', [t, 2, -t]);
  Object.assign(effect, { rateScale: 3 * t, speedScale: 1 + t, sizeScale: 2 - t, lifetimeScale: 1.2 - t / 2 });
  Object.assign(effect, { tint: [1, t, 0.7], opacity: 1 - t / 3 });
}

export const SCENES = {
  bound: BOUND,
  aimed: { emitters: AIMED },
  trailing: { emitters: TRAILING },
  steered: { emitters: [...STEERED].reverse() },
  steeredFlat: { dimensions: 2, emitters: STEERED },
  drifting: { emitters: [DRIFTING] },
  shapes: { emitters: SHAPES },
  forces: { emitters: FORCES },
  looks: { emitters: LOOKS },
  family: { emitters: FAMILY },
  flat: { dimensions: 2, emitters: [...SHAPES, ...FORCES, ...FAMILY] },
  colliders: { emitters: [BOUNCING, { ...BOUNCING, space: 'local' }] },
  level: {
    emitters: [
      { ...BOUNCING, angularVelocity: 200, modules: [{ ...BOUNCING.modules[0], ground: -2.2, spinFriction: 0.2 }] },
      { ...BOUNCING, modules: [{ type: 'collision', providers: true, stick: true }] },
      // Large enough to be shared out between threads.
      { ...BOUNCING, rate: 0, bursts: [{ time: 1.65, count: 20_000 }], speed: range(1, 19) },
    ],
  },
  accelerating: { emitters: [ACCELERATING] },
  strips: {
    emitters: [
      spray([{ type: 'trail', lifetime: 0.2, minDistance: 0.02 }], { acceleration: GRAVITY }),
      spray([{ type: 'trail', points: 5, worldSpace: true }], { space: 'local' }),
      spray([{ type: 'wrap', size: 2 }, { type: 'trail' }], { render: { mode: 'ribbon', edge: [1, 2, 0] } }),
    ],
  },
  poses: {
    emitters: [
      spray([{ type: 'sizeOverLife', x: { min: 1, max: 2 } }], {
        scale: [{ min: 1, max: 3 }, 2],
        rotation3d: [{ min: -90, max: 90 }, 10, 20],
        angularVelocity3d: [300, { min: -400, max: 400 }],
      }),
      spray([{ type: 'faceVelocity' }], { acceleration: GRAVITY, render: { mode: 'mesh' } }),
    ],
  },
  crowd: { emitters: [CROWD] },
};

const heat = {
  type: 'golden.heat',
  attributes: ['heat'],
  fields: { cooling: { kind: 'curve', default: smooth(1, 0.7, 0) } },
  onEmit({ particles, random }, _, first, count) {
    for (let i = first; i < first + count; i++) particles.custom.heat[i] = random.range(2, 9);
  },
  update({ particles: { count, velocityY, age, custom }, deltaTime }, { cooling }) {
    for (let i = 0; i < count; i++) velocityY[i] += custom.heat[i] * cooling.sample(age[i]) * deltaTime;
  },
};

/** Turns, grows and drifts. The sine and cosine come from the tangent of the half-angle, by arithmetic alone. */
function poseAt(t) {
  const scale = 1 + t / 5;
  const [cos, sin] = [((1 - t * t) / (1 + t * t)) * scale, ((2 * t) / (1 + t * t)) * scale];
  return [cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, scale, 0, t, t * (1.5 - t), -t / 3, 1];
}

/** FNV-1a over bytes, for what `world.hash()` does not cover. */
class Digest {
  #hash = 0x811c9dc5;

  add(array, length = array.length) {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, length * array.BYTES_PER_ELEMENT);
    let hash = this.#hash;
    for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
    this.#hash = hash;
    return this;
  }

  toString() {
    return (this.#hash >>> 0).toString(16).padStart(8, '0');
  }
}

/** Terrain, a trigger and a still mesh. Returns the colliders that turn. */
function buildLevel(colliders) {
  const heights = Array.from({ length: 144 }, (_, i) => ((i * i) % 11) / 13);
  const positions = heights.flatMap((height, i) => [(i % 12) / 3, height / 3, Math.floor(i / 12) / 3]);
  const indices = heights.flatMap((_, i) => (i % 12 < 11 && i < 132 ? [i, i + 12, i + 1, i + 1, i + 12, i + 13] : []));
  colliders.heightfield({ heights, columns: 12, cellSize: 0.7, position: [-3, -2.5, -4] });
  colliders.mesh({ positions, indices, position: [-0.5, -0.4, -2] });
  colliders.sphere({ position: [1, 1, 0], radius: 0.6, trigger: true });
  return [colliders.capsule({ radius: 0.3 }), colliders.mesh({ positions, indices: indices.slice(0, 120) })];
}

function play(name, world, { Colliders }) {
  const effect = world.add(SCENES[name], { offset: [0.2, 0.1, 0.3] });
  const events = new Digest();
  world.wind = [2, 0.5, -1];
  // Listeners would keep the crowd's work on one thread.
  for (const event of name === 'crowd' ? [] : ['death', 'collision'])
    effect.emitters[0].on(event, ({ count, id, time, positionY }) =>
      events.add(id, count).add(time, count).add(positionY, count),
    );
  let ball;
  if (name === 'colliders') {
    const colliders = new Colliders(world);
    ball = colliders.sphere({ position: [1, -1, 0], radius: 0.8 });
    colliders.plane({ position: [0, -2, 0], normal: [0.3, 1, 0.1] });
    colliders.box({ transform: poseAt(-0.9), size: [1, 0.5, 2] });
    colliders.tileGrid({ position: [2, -1, 0], tiles: [1, 0, 1, 1, 1, 0], columns: 3, tileSize: 0.6 });
  }

  const paddles = name === 'level' ? buildLevel(new Colliders(world)) : [];

  const frames = name === 'crowd' ? 14 : 70;
  for (let frame = 1; frame <= frames; frame++) {
    const elapsed = (3 + ((frame * 29) % 47)) / 1000;
    effect.setTransform(poseAt(frame / 40));
    if (name === 'bound') steer(effect, frame / frames);
    ball?.moveTo([1 - frame / 50, -1, 0], elapsed);
    for (const paddle of paddles) paddle.setTransform(poseAt(frame / 20 - 2), elapsed);
    if (frame % 9 === 0) effect.emitters[0].emit(5, { direction: [1, 2, 3], tag: frame });
    if (frame % 5 === 0) world.step(elapsed);
    else world.update(elapsed);
    if (frame === frames / 2) world.restore(world.snapshot());
  }

  const instances = new Digest();
  for (const [i, emitter] of effect.emitters.entries()) {
    const { count, positionSize, color, rotation, frame, scale, orientation } = emitter.instances(
      i % 2 ? { sortFrom: [3, 4, 5] } : undefined,
    );
    instances
      .add(positionSize, 4 * count)
      .add(color, 4 * count)
      .add(rotation, count)
      .add(frame, count);
    if (scale.length > 0) instances.add(scale, 3 * count);
    if (orientation.length > 0) instances.add(orientation, 4 * count);
  }
  return {
    particles: world.particleCount,
    hash: world.hash(),
    snapshot: String(new Digest().add(world.snapshot())),
    instances: String(instances),
    events: String(events),
  };
}

/** `makeWorld(options)` may return a promise. */
export async function replay(makeWorld, colliders) {
  const results = {};
  for (const name of Object.keys(SCENES)) {
    const world = await makeWorld({ seed: 2024, modules: [heat], maxBytes: 0x800_0000, onWarning() {} });
    results[name] = play(name, world, colliders);
    world.dispose();
  }
  return results;
}
