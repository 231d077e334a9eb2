// Measures one scene in one build: `node player.js SCENE [FOLDER]`. It prints JSON.
import { DT } from '../scenes.js';
import { importFrom } from '../support/builds.js';
import { median } from '../support/timing.js';

const [name, folder] = process.argv.slice(2);
if (folder) importFrom(folder);
console.log(
  JSON.stringify(await (name === 'provider' || name === 'positionsOnly' ? measureProvider() : measureStep())),
);

async function measureStep() {
  const { stage } = await import('./scenes.js');
  const { world, alive, before, buildMs } = await stage(/** @type {never} */ (name));
  const step = () => {
    before?.();
    world.step(DT);
  };
  while (world.time < 2.1) step();
  const times = [];
  for (const until = performance.now() + 1000; performance.now() < until || times.length < 9; ) times.push(timed(step));
  const count = world.particleCount;
  if (Math.abs(count - alive) > alive / 50)
    throw new Error(`${name} has ${count} particles, and should have ${alive}.`);
  world.dispose();
  return { stepMs: median(times), buildMs };
}

async function measureProvider() {
  const { create } = await import('../contenders/motes.js');
  const { fountain, overhead, providedFountain } = await import('./provider.js');
  const { watch, frame } = providedFountain(name === 'positionsOnly');
  const frames = [create(fountain).frame, frame];
  for (let i = 0; i < 400; i++) for (const each of frames) each();
  watch.reset();
  // Frame by frame, as the loop is timed. They take turns in runs, so that each finds its data in the cache.
  const times = frames.map(() => []);
  for (let round = 0; round < 60; round++)
    for (const [at, each] of frames.entries()) for (let i = 0; i < 20; i++) times[at].push(timed(each));
  const [plain, provided] = times.map(median);
  return { percent: overhead(provided, plain, watch.loop()) };
}

function timed(call) {
  const start = performance.now();
  call();
  return performance.now() - start;
}
