// Measures one scene in one build: `node player.js SCENE [FOLDER]`. It prints JSON.
import { DT } from '../scenes.js';
import { importFrom } from '../support/builds.js';
import { median, medianTimes } from '../support/timing.js';

const [name, folder] = process.argv.slice(2);
if (folder) importFrom(folder);
console.log(JSON.stringify(await (name === 'provider' ? measureProvider() : measureStep())));

async function measureStep() {
  const { stage } = await import('./scenes.js');
  const { world, alive, before, buildMs } = await stage(/** @type {never} */ (name));
  const step = () => {
    const start = performance.now();
    before?.();
    world.step(DT);
    return performance.now() - start;
  };
  while (world.time < 2.1) step();
  const times = [];
  for (const until = performance.now() + 1000; performance.now() < until || times.length < 9; ) times.push(step());
  const count = world.particleCount;
  if (Math.abs(count - alive) > alive / 50)
    throw new Error(`${name} has ${count} particles, and should have ${alive}.`);
  world.dispose();
  return { stepMs: median(times), buildMs };
}

async function measureProvider() {
  const { create } = await import('../contenders/motes.js');
  const { fountain, overhead, providedFountain } = await import('./provider.js');
  const { watch, frame } = providedFountain();
  const frames = { plain: create(fountain).frame, provided: frame };
  for (let i = 0; i < 300; i++) for (const each of Object.values(frames)) each();
  watch.reset();
  const { plain, provided } = medianTimes(frames, { rounds: 9 });
  return { percent: overhead(provided, plain, watch.loop()) };
}
