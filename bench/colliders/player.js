// Times one scene in one build: `node player.js SCENE [FOLDER]`. It prints JSON.
import { DT } from '../scenes.js';
import { importFrom } from '../support/builds.js';
import { median } from '../support/timing.js';

const [name, folder] = process.argv.slice(2);
if (folder) importFrom(folder);
const { stage } = await import('./scenes.js');
const { world, alive, before, buildMs } = await stage(/** @type {never} */ (name));

function step() {
  const start = performance.now();
  before?.();
  world.step(DT);
  return performance.now() - start;
}

while (world.time < 2.1) step();
const times = [];
for (const until = performance.now() + 700; performance.now() < until || times.length < 9; ) times.push(step());
const count = world.effects.reduce((sum, { emitters }) => sum + emitters[0].count, 0);
if (Math.abs(count - alive) > alive / 50) throw new Error(`${name} has ${count} particles, and should have ${alive}.`);
console.log(JSON.stringify({ stepMs: median(times), buildMs }));
world.dispose();
