// What the parts that leave the fast path cost: hooks, providers, views, sorting, and short effects.
import { defineModule, ParticleWorld } from 'motes';
import { overhead, providedFountain, fountain as scene, stopwatch } from './colliders/provider.js';
import { create, emitterFor } from './contenders/motes.js';
import { DT } from './scenes.js';
import { figure, printHeading, printRow } from './support/contest.js';
import { medianTimes } from './support/timing.js';

const plain = emitterFor(scene);

const hook = stopwatch(({ particles: { count, velocityX }, deltaTime }) => {
  for (let i = 0; i < count; i++) velocityX[i] += 0.1 * deltaTime;
});
const provided = providedFountain();

const simulations = {
  plain: create(scene),
  hooked: create(scene, new ParticleWorld({ modules: [defineModule({ type: 'bench.wind', update: hook.timed })] }), {
    ...plain,
    modules: [...plain.modules, { type: 'bench.wind' }],
  }),
  provided,
  varied: create(scene, undefined, {
    ...plain,
    size: { min: 0.5, max: 1 },
    color: { min: '#fff', max: '#888' },
    angularVelocity: { min: 0, max: 90 },
  }),
};
for (let frame = 0; frame < 300; frame++) for (const simulation of Object.values(simulations)) simulation.frame();
for (const watch of [hook, provided.watch]) watch.reset();

const [emitter] = simulations.plain.emitters;
const sorted = { sortFrom: [5, 5, 20] };
const short = { emitters: [{ ...plain, rate: 0, bursts: [{ count: 30 }], lifetime: 0.3 }] };
const shortWorld = new ParticleWorld();
const times = medianTimes(
  {
    ...Object.fromEntries(Object.entries(simulations).map(([name, { frame }]) => [name, frame])),
    instances: () => emitter.instances(),
    sorted: () => emitter.instances(sorted),
    short: () => shortWorld.add(short).dispose(),
    shortAndStepped() {
      const effect = shortWorld.add(short);
      shortWorld.step(DT);
      effect.emitters[0].instances();
      effect.dispose();
    },
  },
  { rounds: 9 },
);

const perParticle = (milliseconds) => `${figure((1e6 * milliseconds) / scene.count)} ns`;
function withLoop(total, watch) {
  const loop = watch.loop();
  const extra = overhead(total, times.plain, loop);
  return `${perParticle(total)}, of which ${perParticle(loop)} is its own loop: ${extra.toFixed(0)}% over the plain frame plus that loop`;
}

printHeading('`fountain` at 100,000, per particle: medians', ['Work', 'Cost']);
printRow(['A plain frame', perParticle(times.plain)]);
printRow(['With a random size, colour and spin for each particle', perParticle(times.varied)]);
printRow(['With a plugin hook', withLoop(times.hooked, hook)]);
printRow(['With a provider in place of the ground', withLoop(times.provided, provided.watch)]);
printRow(['`instances()`', perParticle(times.instances)]);
printRow(['`instances()`, sorted by depth', perParticle(times.sorted)]);
printRow(['Adding and disposing a short effect', `${figure(1000 * times.short)} µs each`]);
printRow(['The same, with a step and `instances()` between', `${figure(1000 * times.shortAndStepped)} µs each`]);
