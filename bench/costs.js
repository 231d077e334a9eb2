// What the parts that leave the fast path cost: hooks, providers, views, sorting, and short effects.
import { defineModule, ParticleWorld } from 'motes';
import { create, emitterFor } from './contenders/motes.js';
import { DT, sceneOf } from './scenes.js';
import { figure, printHeading, printRow } from './support/contest.js';
import { medianTimes } from './support/timing.js';

const scene = sceneOf('fountain', 100_000);
const plain = emitterFor(scene);

/** Times a function from within the frame, where its data is as warm as it really is. */
function stopwatch(call) {
  const watch = { milliseconds: 0, calls: 0 };
  watch.timed = (context) => {
    const start = performance.now();
    call(context);
    watch.milliseconds += performance.now() - start;
    watch.calls++;
  };
  return watch;
}

const hook = stopwatch(({ particles: { count, velocityX }, deltaTime }) => {
  for (let i = 0; i < count; i++) velocityX[i] += 0.1 * deltaTime;
});
const provider = stopwatch((c) => {
  for (let i = 0; i < c.count; i++) {
    if (c.isAlive(i) && c.positionY[i] < c.radius[i]) c.hit(i, c.positionX[i], 0, c.positionZ[i], 0, 1, 0);
  }
});

const askProviders = (module) =>
  module.type === 'collision' ? { ...module, ground: undefined, providers: true } : module;
const simulations = {
  plain: create(scene),
  hooked: create(scene, new ParticleWorld({ modules: [defineModule({ type: 'bench.wind', update: hook.timed })] }), {
    ...plain,
    modules: [...plain.modules, { type: 'bench.wind' }],
  }),
  provided: create(scene, undefined, { ...plain, modules: plain.modules.map(askProviders) }),
  varied: create(scene, undefined, {
    ...plain,
    size: { min: 0.5, max: 1 },
    color: { min: '#fff', max: '#888' },
    angularVelocity: { min: 0, max: 90 },
  }),
};
simulations.provided.world.addCollisionProvider({ collide: provider.timed });
for (let frame = 0; frame < 300; frame++) for (const simulation of Object.values(simulations)) simulation.frame();
for (const watch of [hook, provider]) Object.assign(watch, { milliseconds: 0, calls: 0 });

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
function withLoop(total, { milliseconds, calls }) {
  const loop = milliseconds / calls;
  const extra = (100 * (total - times.plain - loop)) / (times.plain + loop);
  return `${perParticle(total)}, of which ${perParticle(loop)} is its own loop: ${extra.toFixed(0)}% over the plain frame plus that loop`;
}

printHeading('`fountain` at 100,000, per particle: medians', ['Work', 'Cost']);
printRow(['A plain frame', perParticle(times.plain)]);
printRow(['With a random size, colour and spin for each particle', perParticle(times.varied)]);
printRow(['With a plugin hook', withLoop(times.hooked, hook)]);
printRow(['With a provider in place of the ground', withLoop(times.provided, provider)]);
printRow(['`instances()`', perParticle(times.instances)]);
printRow(['`instances()`, sorted by depth', perParticle(times.sorted)]);
printRow(['Adding and disposing a short effect', `${figure(1000 * times.short)} µs each`]);
printRow(['The same, with a step and `instances()` between', `${figure(1000 * times.shortAndStepped)} µs each`]);
