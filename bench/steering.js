// What steering and live edits cost. Give the folder of another checkout to time its edits too.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ParticleWorld } from 'motes';
import { fire } from 'motes/presets';
import { Stage } from './game/stage.js';
import { figure, printHeading, printRow } from './support/contest.js';
import { medianTimes } from './support/timing.js';

const EFFECTS = 1000;

/** @type {(bound: boolean) => import('motes').EffectDefinition} */
const plume = (bound) => ({
  params: bound ? { throttle: { type: 'number', default: 0.5, min: 0, max: 1 }, goal: { type: 'vector' } } : undefined,
  emitters: [
    {
      rate: bound
        ? {
            param: 'throttle',
            curve: [
              [0, 0],
              [1, 200],
            ],
          }
        : 100,
      speed: bound ? { min: 0.2, max: { param: 'throttle' } } : { min: 0.2, max: 0.5 },
      spread: 10,
      modules: [
        { type: 'circle', radius: 0.1 },
        { type: 'attractor', strength: 1, position: bound ? { param: 'goal' } : [0, 0, 0] },
        { type: 'sizeOverLife' },
        { type: 'colorOverLife' },
      ],
    },
  ],
});

/** Each wavers about the value that it has when left alone, so that all draw as many particles. */
const waver = Float64Array.from({ length: EFFECTS }, (_, i) => 0.99 + (i % 20) / 1000);
const goal = [0.5, 0.5, 0.5];
const orange = [1, 0.5, 0];

/** @type {Record<string, (effects: import('motes').Effect[]) => void>} */
const STEERS = {
  'A number'(effects) {
    for (let i = 0; i < EFFECTS; i++) effects[i].setParam('throttle', 0.5 * waver[i]);
  },
  'A vector'(effects) {
    for (let i = 0; i < EFFECTS; i++) effects[i].setParam('goal', goal);
  },
  '`rateScale`'(effects) {
    for (let i = 0; i < EFFECTS; i++) effects[i].rateScale = waver[i];
  },
  '`speedScale`'(effects) {
    for (let i = 0; i < EFFECTS; i++) effects[i].speedScale = waver[i];
  },
  '`tint`'(effects) {
    for (let i = 0; i < EFFECTS; i++) effects[i].tint = orange;
  },
  '`tint`, as text'(effects) {
    for (let i = 0; i < EFFECTS; i++) effects[i].tint = '#ff8800';
  },
};

/** @type {(bound: boolean, steer?: (effects: import('motes').Effect[]) => void, once?: boolean) => { stage: Stage, call: () => void }} */
function staged(bound, steer = () => {}, once = false) {
  const stage = new Stage(new ParticleWorld());
  const effects = stage.place(plume(bound), EFFECTS);
  const call = () => steer(effects);
  if (once) call();
  else stage.everyFrame(call);
  stage.play(1.5);
  return { stage, call };
}

/** @param {() => void} call - Run often enough that a collection in the meantime cannot hide steady garbage. */
function bytesEach(call) {
  const growths = Array.from({ length: 21 }, () => {
    const before = process.memoryUsage().heapUsed;
    call();
    return process.memoryUsage().heapUsed - before;
  });
  return Math.floor(growths.sort((a, b) => a - b)[10] / EFFECTS);
}

printHeading('1,000 effects of 100 particles, each steered in every frame: medians', [
  'Steered by',
  'ns a call',
  'ns, all on one effect',
  'Bytes a call',
  'Frame, over the same set once',
  'Over one never steered',
  'Over one with no parameters',
  'Draws',
]);
const [fixed, alone] = [staged(false).stage, staged(true).stage];
for (const [name, steer] of Object.entries(STEERS)) {
  const { stage, call } = staged(true, steer);
  const once = staged(true, steer, true).stage;
  const { steered, ...others } = medianTimes(
    { once: () => once.frame(), alone: () => alone.frame(), fixed: () => fixed.frame(), steered: () => stage.frame() },
    { rounds: 15, roundMs: 50 },
  );
  const sameEffect = new Array(EFFECTS).fill(stage.world.effects[0]);
  const calls = medianTimes({ call, onOne: () => steer(sameEffect) }, { rounds: 9 });
  const nanoseconds = Object.values(calls).map((time) => figure((1e6 * time) / EFFECTS));
  const ratios = Object.values(others).map((other) => figure(steered / other));
  printRow([name, ...nanoseconds, `${bytesEach(call)}`, ...ratios, `${stage.meshes.length}`]);
  for (const { world } of [stage, once]) world.dispose();
}

for (const { world } of [fixed, alone]) world.dispose();

const builds = { 'This build': ParticleWorld };
for (const folder of process.argv.slice(2))
  Object.assign(builds, {
    [folder]: (await import(pathToFileURL(resolve(folder, 'dist/index.js')).href)).ParticleWorld,
  });

const positions = Array.from({ length: 9 * 10_000 }, (_, i) => (i * 37) % 101);
/** @type {import('motes').EffectDefinition} */
const withMesh = { emitters: [...fire.emitters, { rate: 10, modules: [{ type: 'mesh', positions }] }] };

printHeading("An edit of `fire`'s first emitter, in microseconds: medians", [
  'Build',
  '`set`',
  '`setModule`',
  '`set`, beside a mesh',
]);
let edits = 0;
/** @type {Record<string, () => void>} */
const tasks = {};
for (const [name, World] of Object.entries(builds)) {
  const [plain, beside] = [fire, withMesh].map((definition) => new World().add(definition).emitters[0]);
  tasks[`${name} set`] = () => plain.set({ spread: 10 + ++edits / 1e6 });
  tasks[`${name} setModule`] = () => plain.setModule(0, { radius: 0.3 + ++edits / 1e9 });
  tasks[`${name} beside`] = () => beside.set({ spread: 10 + ++edits / 1e6 });
}
// The builds take turns, and there are rounds enough for most to come after the engine has optimised them.
const times = medianTimes(tasks, { rounds: 21 });
for (const name of Object.keys(builds))
  printRow([name, ...['set', 'setModule', 'beside'].map((edit) => figure(1000 * times[`${name} ${edit}`]))]);
