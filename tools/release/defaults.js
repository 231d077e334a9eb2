// The defaults of options are not listed anywhere that a program can read, so each is found by leaving it out.
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { withScratch } from './build.js';

/** @typedef {import('./build.js').Build} Build */

/** @param {Build} build */
export async function defaultsOf(build) {
  const probes = [worldDefaults, colliderDefaults, importDefaults, nodeDefaults];
  return Object.assign({}, ...(await Promise.all(probes.map((probe) => probe(build)))));
}

/** @param {Build} build */
async function worldDefaults(build) {
  /** @type {import('./build.js').Motes} */
  const { ParticleWorld, defineModule, predictMotion } = await build.load('.');
  /** @type {number[]} */
  const steps = [];
  const clock = defineModule({ type: 'release.clock', update: ({ deltaTime }) => void steps.push(deltaTime) });
  const world = new ParticleWorld({ modules: [clock] });
  const transform = [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1];
  const plain = world.add({ emitters: [{}] });
  const scaled = world.add({ emitters: [{ modules: [{ type: 'release.clock' }] }] }, { transform });
  scaled.emitters[0].emit(1);
  const size = scaled.emitters[0].instances().positionSize[3];
  world.update(100);
  return {
    'world seed, by the seeds of its effects': [plain.seed, scaled.seed],
    'world maxElapsed': world.time,
    'world maxStep and fixedStep, by the steps of a long update': steps,
    'world wind': [...world.wind],
    'world profile': world.profile,
    'add transform': Array.from(plain.transform),
    'add inheritScale, by a size at scale 2': size,
    'add autoDispose': { finished: plain.finished, disposed: plain.disposed },
    effect: { dimensions: plain.dimensions, timeScale: plain.timeScale, paused: plain.paused },
    'emitter settings': plain.emitters[0].settings,
    'plugin title': clock.title,
    predictMotion: predictMotion({}, 1, 1),
  };
}

/** @param {Build} build */
async function colliderDefaults(build) {
  /** @type {import('./build.js').Motes} */
  const { ParticleWorld } = await build.load('.');
  /** @type {typeof import('motes/colliders')} */
  const { Colliders } = await build.load('./colliders');
  /** @type {Record<string, number[]>} */
  const found = {};
  for (const add of /** @type {const} */ (['plane', 'sphere', 'box'])) {
    const world = new ParticleWorld();
    new Colliders(world)[add]();
    const modules = [{ type: /** @type {const} */ ('collision'), providers: true }];
    const [emitter] = world.add({ emitters: [{ lifetime: 9, modules }] }).emitters;
    emitter.on('collision', ({ positionY, collider }) => {
      found[`${add}, by the height and id of a hit from above`] = [
        Math.round(positionY[0] * 100) / 100 + 0,
        collider[0],
      ];
    });
    emitter.emit(1, { position: [0, 3, 0], velocity: [0, -4, 0] });
    world.step(1);
  }
  return found;
}

/** @param {Build} build */
async function importDefaults(build) {
  /** @type {typeof import('motes/import')} */
  const { fromPixi } = await build.load('./import');
  const { effect } = fromPixi({ lifetime: { min: 1, max: 1 }, frequency: 0.1, pos: { x: 0, y: 0 }, behaviors: [] });
  return { 'fromPixi textureSize': effect.emitters[0].size };
}

/** @param {Build} build */
async function nodeDefaults(build) {
  /** @type {typeof import('motes/node')} */
  const { runEffect, renderEffect, sweepEffect } = await build.load('./node');
  const effect = { emitters: [{ rate: 4, size: 0.1, speed: 1, spread: 90 }] };
  return withScratch(async (path) => {
    const out = path('run.csv');
    const { steps, frames, hash } = await runEffect(effect, { seconds: 1, out });
    const seeded = await runEffect(effect, { seconds: 1, out, seed: 0 });
    await renderEffect(effect, { out: path('still.png'), zoom: 0.1 });
    await renderEffect(effect, { out: path('film.gif'), seconds: 0.1, zoom: 0.1 });
    const [still, film] = [PNG.sync.read(readFileSync(path('still.png'))), readFileSync(path('film.gif'))];
    await renderEffect(effect, { out: path('sheet.png'), sheet: [2, 1], zoom: 0.1 });
    const sheet = PNG.sync.read(readFileSync(path('sheet.png')));
    /** @param {Partial<import('motes/node').RenderOptions>} options */
    const animate = async (options) => {
      await renderEffect(effect, { out: path('small.gif'), seconds: 0.6, size: [32, 24], ...options });
      return readFileSync(path('small.gif'));
    };
    return {
      'run dt and every': { steps, frames },
      'run seed is 0': hash === seeded.hash,
      'run attributes': readFileSync(out, 'utf8').split(/\r?\n/)[0],
      'sweep seeds': (await sweepEffect(effect, { seconds: 0.1, jobs: 1, out: path('sweep.csv') })).runs,
      'render fps, fov and zoom are 30, 40 and 1': (await animate({})).equals(
        await animate({ fps: 30, fov: 40, zoom: 1 }),
      ),
      'render size and opacity of a sheet': [sheet.width, sheet.height, sheet.data[3]],
      'render size': [still.width, still.height],
      'render background': [...still.data.subarray(0, 4)],
      'render size of an animation': [film.readUInt16LE(6), film.readUInt16LE(8)],
    };
  });
}
