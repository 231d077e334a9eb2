// Two worlds take the same random calls. One is the guarded build, watched in every way that takes it off
// its fast paths. The other is the real build, left alone, and now and then moved to a new world by a snapshot.
import fc from 'fast-check';
import { ParticleWorld } from 'motes';
import { expect, it } from 'vitest';
import { between, definition, dt, matrix, mostly, patch, plugin, point } from './arbitraries.js';
import { guarded } from './guarded-build.js';
import { runs, timeout } from './settings.js';

const OPTIONS = { modules: [plugin], onWarning() {} };

const NEIGHBOUR = { emitters: [{ rate: 900, capacity: 61, speed: 3, spread: 70, modules: [{ type: 'noise' }] }] };

const floor = {
  collide({ count, positionX, positionY, positionZ, hit }) {
    for (let i = 0; i < count; i++)
      if (positionY[i] < -0.1 && Math.abs(positionX[i]) + Math.abs(positionZ[i]) < 1e9)
        hit(i, positionX[i], -0.1, positionZ[i], 0, 1, 0);
  },
};

/** Bounds the cost of a case. `maxBytes` would not do, since guards make the two worlds differ in size. */
const capped = ({ capacity = 700, timeScale = 1, ...rest }) => ({
  ...rest,
  capacity: Math.min(capacity, 1100),
  timeScale: Math.min(timeScale, 10),
});
const small = definition.map((each) => ({ ...each, emitters: each.emitters.map(capped) }));
const edit = patch.map((each) => (each.capacity || each.timeScale ? capped(each) : each));
const emitOptions = fc.record(
  { position: point, direction: point, velocity: point, tag: fc.nat() },
  { requiredKeys: [] },
);
const oddNumber = fc.constantFrom(Number.NaN, Number.POSITIVE_INFINITY, -3e38, -1, 0.5, 7);
const attribute = fc.constantFrom(
  'positionY',
  'velocityX',
  'age',
  'ageRate',
  'size',
  'colorG',
  'rotation',
  'angularVelocity',
);

/** Each call's weight, its arguments, and what it does with them. */
const CALLS = {
  step: [8, [dt], ({ world }, seconds) => world.step(seconds)],
  update: [4, [between(0, 0.15)], ({ world }, seconds) => world.update(seconds)],
  wind: [1, [point], ({ world }, wind) => void Object.assign(world, { wind })],
  add: [
    2,
    [small, matrix, fc.boolean(), fc.boolean()],
    ({ world }, source, transform, inheritScale, autoDispose) =>
      world.add(source, { transform, inheritScale, autoDispose }).id,
  ],
  control: [
    3,
    [fc.constantFrom('play', 'pause', 'stop', 'clear', 'restart', 'dispose')],
    ({ effect }, name) => effect?.[name](),
  ],
  seek: [1, [between(0, 0.2)], ({ effect }, seconds) => effect?.seek(seconds)],
  timeScale: [1, [between(0, 3)], ({ effect }, timeScale) => void Object.assign(effect ?? {}, { timeScale })],
  move: [4, [matrix, mostly(fc.constant(undefined), point, 2)], ({ effect }, ...to) => effect?.setTransform(...to)],
  teleport: [1, [matrix], ({ effect }, to) => effect?.teleport(to)],
  reload: [2, [small], ({ effect }, source) => effect?.set(source)],
  edit: [3, [edit], ({ emitter }, changes) => emitter?.set(changes)],
  toggle: [1, [fc.nat(2), fc.boolean()], ({ emitter }, index, enabled) => emitter?.setModule(index, { enabled })],
  emit: [3, [mostly(fc.nat(600), fc.constant(1e12)), emitOptions], ({ emitter }, ...what) => emitter?.emit(...what)],
  kill: [1, [fc.nat(40)], ({ emitter }, i) => emitter?.particles.kill(i)],
  write: [
    2,
    [attribute, fc.nat(5), oddNumber],
    ({ emitter }, name, i, value) => void emitter?.particles[name].fill(value, i, Math.min(i + 1, emitter.count)),
  ],
  draw: [
    3,
    [fc.constantFrom({}, { sortFrom: [1, 2, 3], velocity: true }, { inFront: 'oldest' })],
    ({ emitter }, options) => emitter && drawn(emitter, options),
  ],
  save: [2, [], ({ world, saves }) => saves.push(world.snapshot())],
  rollBack: [2, [fc.nat(3)], ({ world, saves }, which) => world.restore(saves[which % saves.length])],
  migrate: [2, [], () => {}],
};

const call = fc.oneof(
  ...Object.entries(CALLS).map(([name, [weight, parts]]) => ({
    weight,
    arbitrary: fc.tuple(fc.constant(name), fc.nat(5), ...parts),
  })),
);

function drawn(emitter, options) {
  const { count, positionSize, color, rotation, frame } = emitter.instances(options);
  const arrays = [
    positionSize.subarray(0, 4 * count),
    color.subarray(0, 4 * count),
    rotation.subarray(0, count),
    frame.subarray(0, count),
  ];
  const texts = arrays.map((array) => array.join());
  const { count: strips, starts, positionWidth } = emitter.strips();
  return [...texts, positionWidth.subarray(0, 4 * starts[strips]).join(), emitter.bounds()];
}

function made(World) {
  const world = new World(OPTIONS);
  world.addCollisionProvider(floor);
  return world;
}

function started(World, source) {
  const world = made(World);
  world.add(NEIGHBOUR);
  if (source) world.add(source);
  return { world, saves: [world.snapshot()] };
}

function apply({ world, saves }, [name, pick, ...parts]) {
  const effect = world.effects[1 + (pick % (world.effects.length - 1))];
  const emitter = effect?.emitters[pick % effect.emitters.length];
  try {
    return CALLS[name][2]({ world, effect, emitter, saves }, ...parts);
  } catch (error) {
    if (error.name !== 'MotesError' || error.code === 'callback-failed') throw error;
    return error.code;
  }
}

const watched = new WeakSet();

function watch(world) {
  for (const emitter of world.effects.flatMap((effect) => effect.emitters)) {
    for (const name of ['size', 'colorR', 'angularVelocity', 'tag']) emitter.particles[name];
    if (!watched.has(emitter)) for (const event of ['death', 'collision']) emitter.on(event, () => {});
    watched.add(emitter);
  }
}

const neighbourOf = ({ world }) => drawn(world.effect(1).emitters[0]);

it('random calls stay inside their own memory, leak none, and give one result on every path', { timeout }, () => {
  fc.assert(
    fc.property(small, fc.array(call, { maxLength: 40, size: 'max' }), fc.boolean(), (source, calls, profile) => {
      guarded.forgetBlocks();
      const [debug, real, alone] = [
        started(guarded.ParticleWorld, source),
        started(ParticleWorld, source),
        started(ParticleWorld),
      ];
      debug.world.profile = profile;
      for (const each of calls) {
        watch(debug.world);
        if (each[0] === 'migrate') {
          const bytes = real.world.snapshot();
          real.world = made(ParticleWorld);
          real.world.restore(bytes);
        }
        const result = apply(debug, each);
        // Its views are in use, so it cannot move to make room for trails. The hashes show that it is left as it was.
        const isPinned = result === 'out-of-memory' && ['edit', 'reload', 'toggle', 'rollBack'].includes(each[0]);
        if (!isPinned) expect(result).toEqual(apply(real, each));
        if (each[0] !== 'add' && !isPinned) apply(alone, each);
        guarded.checkGuards();
        expect(debug.world.hash()).toBe(real.world.hash());
      }
      expect(Buffer.compare(debug.world.snapshot(), real.world.snapshot())).toBe(0);
      expect(neighbourOf(debug)).toEqual(neighbourOf(alone));
      debug.world.dispose();
      expect(guarded.blocksInUse()).toBe(0);
    }),
    runs(150),
  );
});

it('the guards notice a stray write', () => {
  guarded.forgetBlocks();
  const { emitters } = made(guarded.ParticleWorld).add({
    emitters: [{ capacity: 16, modules: [{ type: plugin.type }] }],
  });
  const { buffer, byteOffset, byteLength } = emitters[0].particles.custom.charge;
  guarded.checkGuards();
  new Uint8Array(buffer)[byteOffset + byteLength] = 0;
  expect(guarded.checkGuards).toThrow('overwritten');
});
