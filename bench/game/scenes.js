// What games run. A scene is one entry here. Motes itself is not imported: it may come from another build.
import { fire, fountain, smoke, sparks } from 'motes/presets';
import { CAMERA } from '../../examples/battle/script.js';
import { battleChecks, EXPECTED } from '../battle/expected.js';
import { COLORS, SIZES } from '../scenes.js';

/**
 * @typedef {import('./stage.js').Stage} Stage
 *
 * @typedef {object} GameScene
 * @property {string} about
 * @property {(stage: Stage) => unknown} setUp - Adds the effects. It may be async.
 * @property {number} [drawn] - The instances that a steady frame draws, worked out from rates and lifetimes.
 * @property {number} [alive] - The particles, where only some are drawn.
 * @property {number} [settle] - Seconds until it is steady: 2.5 by default.
 * @property {boolean} [culls] - Some particles are out of view, so a build that does not cull may draw more.
 * @property {(stage: Stage) => Record<string, boolean>} [checks] - More that must be true of a steady frame.
 * @property {string} [beside] - A scene to compare with, by the ratio of their times.
 * @property {string} [over] - A scene to compare with, by the time that this one adds.
 * @property {number} [threads]
 * @property {(stage: Stage) => number} [sample] - Milliseconds of some other work, in place of a frame's.
 */

/** @type {<T>(values: T[]) => [number, T][]} */
const keyed = (values) => values.map((value, i) => [i / 2, value]);

/** @type {(alive: number) => import('motes').EffectDefinition} */
const puff = (alive) => ({
  emitters: [
    {
      rate: alive / 2,
      lifetime: { min: 1.5, max: 2.5 },
      speed: { min: 1, max: 2 },
      spread: 25,
      modules: [
        { type: 'circle', radius: 0.1 },
        { type: 'sizeOverLife', curve: keyed(SIZES) },
        { type: 'colorOverLife', gradient: keyed(/** @type {[number, number, number, number][]} */ (COLORS)) },
      ],
    },
  ],
});

export const torch = { ...fire, emitters: fire.emitters.map((emitter, i) => ({ ...emitter, rate: [40, 4][i] })) };
export const IN_TORCH = 40 * 0.7 + 4 * 1.3;

const oneShot = { emitters: [{ bursts: [{ count: 30 }], lifetime: 0.5, speed: 2, spread: 180 }] };

/** @type {(count: number, alive: number) => GameScene} */
const puffs = (count, alive) => ({
  about: `${count.toLocaleString('en')} × ${alive.toLocaleString('en')} particles`,
  setUp: (stage) => stage.place(puff(alive), count),
  drawn: count * alive,
  beside: count > 1 ? 'one' : undefined,
});

/** @type {(count: number, what?: string) => GameScene} */
const torches = (count, what = '') => ({
  about: `${count.toLocaleString('en')} moving torches${what}`,
  setUp: (stage) => stage.place(torch, count, { moving: true }),
  drawn: count * IN_TORCH,
});

/** @type {(stage: Stage) => unknown} */
const placeFewTorches = (stage) => stage.place(torch, 100, { offscreen: 'pause' });

/** @type {(about: string, addIdle: (stage: Stage) => unknown) => GameScene} */
const withIdle = (about, addIdle) => ({
  about: `\`few\`, and ${about}`,
  setUp: (stage) => [addIdle(stage), placeFewTorches(stage)],
  drawn: 100 * IN_TORCH,
  culls: true,
  over: 'few',
});

/** @type {(about: string, pick: (sorted: Float64Array) => number) => GameScene} */
const adding = (about, pick) => ({
  about: `Adding and disposing one of 4,000 torches: ${about}`,
  setUp() {},
  drawn: 0,
  sample: (stage) => pick(timesToAddAndDispose(stage.another(), 4000).sort()),
});

/** @type {Record<string, GameScene>} */
export const GAME_SCENES = {
  battle: {
    about: '1,500 effects of eight kinds, in a level',
    async setUp(stage) {
      const { startBattle } = await import('../../examples/battle/scene.js');
      stage.aim(CAMERA);
      stage.everyFrame(startBattle(stage.world));
    },
    alive: EXPECTED.particles,
    settle: 7,
    checks: ({ world, drawn }) => ({
      ...battleChecks(world.effects.length, world.particleCount),
      'about half drawn': Math.abs(drawn / world.particleCount - 0.5) < 0.1,
    }),
  },
  one: puffs(1, 70_000),
  hundreds: puffs(700, 100),
  thirties: puffs(2333, 30),
  torches: torches(2000),
  sparks: { about: '110 of `sparks`', setUp: (stage) => stage.place(sparks, 110), drawn: 110 * 700 * 1.3 },
  smoke: { about: '120 of `smoke`', setUp: (stage) => stage.place(smoke, 120), drawn: 120 * 160 * 5, settle: 6 },
  large: { about: 'One `fountain` preset', setUp: (stage) => stage.place(fountain, 1), drawn: 25_000 * 4, settle: 4.5 },
  few: { about: '100 torches', setUp: placeFewTorches, drawn: 100 * IN_TORCH },
  culled: {
    ...withIdle('1,900 that pause out of view', (stage) =>
      stage.place(torch, 1900, { inView: false, offscreen: 'pause' }),
    ),
    over: undefined,
    beside: 'few',
  },
  paused: withIdle('10,000 paused out of view', (stage) => {
    const effects = stage.place(oneShot, 10_000, { inView: false });
    stage.frame();
    for (const effect of effects) effect.pause();
  }),
  finished: {
    ...withIdle('10,000 finished', (stage) => stage.place(oneShot, 10_000, { autoDispose: false })),
    checks: ({ world }) => ({ 'all still there': world.effects.length === 10_100 }),
  },
  sleeping: withIdle('10,000 asleep', (stage) => stage.place(puff(10), 10_000, { inView: false, offscreen: 'pause' })),
  crowd: torches(10_000),
  threads: { ...torches(10_000, ', on two threads'), threads: 2, beside: 'crowd' },
  add: adding('the median', (times) => times[times.length >> 1]),
  spike: adding('the worst', (times) => times[times.length - 1]),
};

/**
 * All are added before any is disposed of, so that the world has to grow.
 *
 * @param {Stage} stage
 * @param {number} count
 */
function timesToAddAndDispose({ world }, count) {
  // The first also compiles the definition.
  world.add(torch);
  const times = new Float64Array(count);
  const effects = Array.from(times, (_, seed) => {
    const start = performance.now();
    const effect = world.add(torch, { seed });
    times[seed] = performance.now() - start;
    return effect;
  });
  if (world.effects.length !== count + 1) throw new Error('The effects were not added.');
  effects.forEach((effect, i) => {
    const start = performance.now();
    effect.dispose();
    times[i] += performance.now() - start;
  });
  if (world.effects.length !== 1) throw new Error('The effects were not disposed of.');
  return times;
}
