// A snapshot and a checkpoint, and what they come back as. The scene and the plugin belong to the fixtures: a change
// here that alters either one makes the saved files mean something else.
import { readFileSync, writeFileSync } from 'node:fs';
import { withScratch } from './build.js';

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./build.js').Motes} Motes */

/** @type {import('motes').EffectDefinition} */
const ROCKET = {
  name: 'Rocket',
  emitters: [
    {
      name: 'shells',
      rate: 16,
      lifetime: { min: 0.3, max: 0.6 },
      speed: { min: 3, max: 5 },
      spread: 50,
      acceleration: [0, -9, 0],
      inheritVelocity: 0.5,
      color: { min: '#f00', max: '#ff08' },
      modules: [
        { type: 'subEmitter', on: 'death', emitter: 'stars', count: 2, inheritVelocity: 0.5, inheritColor: true },
        { type: 'release.heat' },
      ],
    },
    { name: 'stars', lifetime: 0.4, speed: 2, spread: 180, drag: 1, followWind: true, size: { min: 0.1, max: 0.3 } },
    {
      name: 'exhaust',
      space: 'local',
      rate: 10,
      lifetime: 0.5,
      speed: 1,
      rotation: { min: 0, max: 360 },
      angularVelocity: { min: -90, max: 90 },
      modules: [{ type: 'sphere', radius: 0.25 }],
    },
  ],
};

const VIEWS = /** @type {const} */ ([
  'id',
  'tag',
  'seed',
  'positionX',
  'positionY',
  'positionZ',
  'velocityX',
  'velocityY',
  'velocityZ',
  'age',
  'ageRate',
  'size',
  'colorR',
  'colorG',
  'colorB',
  'colorA',
  'rotation',
  'angularVelocity',
]);

/** @param {Motes} motes */
function heatPlugin({ defineModule }) {
  return defineModule({
    type: 'release.heat',
    attributes: ['heat'],
    onEmit({ particles, random }, _, first, count) {
      for (let i = first; i < first + count; i++) particles.custom.heat[i] = random.range(1, 2);
    },
    update({ particles, deltaTime }) {
      for (let i = 0; i < particles.count; i++) particles.custom.heat[i] -= deltaTime;
    },
  });
}

/** @param {Build} build */
export async function makeSnapshot(build) {
  /** @type {Motes} */
  const motes = await build.load('.');
  const world = new motes.ParticleWorld({ seed: 5, fixedStep: 1 / 60, modules: [heatPlugin(motes)] });
  world.wind = [1, 0, -2];
  world.add(ROCKET).dispose();
  const rocket = world.add(ROCKET, {
    transform: [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1],
    offset: [0, 0.5, 0],
  });
  const idle = world.add({ dimensions: 2, emitters: [{ name: 'idle', rate: 20, speed: 9, spread: 90 }] }, { seed: 9 });
  idle.timeScale = 0.5;
  for (let frame = 1; frame <= 8; frame++) {
    rocket.setPosition(1 + frame / 4, 2, 3);
    world.update(0.101);
    if (frame === 4) idle.pause();
  }
  rocket.emitter('shells').emit(1, { tag: 0xffff_fffe });
  rocket.emitter('exhaust').set({ rate: 14 });
  // This move is still pending when the snapshot is taken.
  rocket.setPosition(5, 3, 2);
  return world.snapshot();
}

/**
 * The world as it is restored, and again after the pending move has been made.
 * @param {Build} build
 * @param {Uint8Array} bytes
 */
export async function replaySnapshot(build, bytes) {
  /** @type {Motes} */
  const motes = await build.load('.');
  const world = new motes.ParticleWorld({ modules: [heatPlugin(motes)] });
  world.restore(bytes);
  const [hash, restored] = [world.hash(), describe(world)];
  // This ends on a whole step. Since 0.2.0, the part of a move that falls in the remainder waits for the next one.
  world.update(0.192);
  return { hash, restored, continued: describe(world) };
}

/** @param {import('motes').ParticleWorld} world */
function describe({ time, wind, effects }) {
  return {
    time,
    wind: [...wind],
    effects: effects.map((effect) => {
      const { id, seed, time, timeScale, paused } = effect;
      const [definition, transform] = [effect.toJSON(), Array.from(effect.transform)];
      return { id, seed, time, timeScale, paused, definition, transform, emitters: effect.emitters.map(particlesOf) };
    }),
  };
}

/** @param {import('motes').Emitter} emitter */
function particlesOf({ name, count, particles }) {
  const views = Object.entries({
    ...Object.fromEntries(VIEWS.map((view) => [view, particles[view]])),
    ...particles.custom,
  });
  const rows = Array.from({ length: count }, (_, i) =>
    Object.fromEntries(views.map(([view, values]) => [view, values[i]])),
  );
  return { name, particles: rows.sort((a, b) => a.id - b.id) };
}

/** @param {Build} build */
export function makeCheckpoint(build) {
  return withScratch(async (path) => {
    await run(build, { seconds: 0.8, dt: 1 / 50, seed: 3, checkpoint: path('run.checkpoint') });
    return readFileSync(path('run.checkpoint'));
  });
}

/**
 * The rows that a run writes when it goes on from the checkpoint.
 * @param {Build} build
 * @param {Uint8Array} bytes
 */
export function replayCheckpoint(build, bytes) {
  return withScratch(async (path) => {
    const [resume, out] = [path('run.checkpoint'), path('rows.jsonl')];
    writeFileSync(resume, bytes);
    const { steps } = await run(build, { seconds: 1, resume, out });
    const rows = readFileSync(out, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    return { steps, rows: rows.sort((a, b) => a.emitter.localeCompare(b.emitter) || a.id - b.id) };
  });
}

/** @type {(build: Build, options: import('motes/node').RunOptions) => Promise<import('motes/node').RunSummary>} */
async function run(build, options) {
  const { runEffect } = await build.load('./node');
  return runEffect(ROCKET, { ...options, modules: [heatPlugin(await build.load('.'))] });
}
