// Long runs, for Node and for a page alike.
import { ParticleWorld } from 'motes';

/** A day at 60 steps a second, and what the last second of it was like. */
export function day() {
  const world = new ParticleWorld();
  const [stream, bursts, star] = world.add({
    emitters: [
      { rate: 7.3, duration: 0.7, lifetime: 1 },
      { bursts: [{ time: 0.1, count: 3 }], duration: 0.3, loop: true, lifetime: 1 },
      {
        bursts: [{ count: 1 }],
        lifetime: 'forever',
        position: [5, 0, 0],
        angularVelocity: 90,
        modules: [{ type: 'orbit', speed: 30 }],
      },
    ],
  }).emitters;
  const run = (steps) => {
    for (let step = 0; step < steps; step++) world.step(1 / 60);
  };
  const { rotation, positionX, positionZ } = star.particles;
  const angles = () => [rotation[0], Math.atan2(-positionZ[0], positionX[0])];
  const births = ({ particles, count }) => 1 + Math.max(...particles.id.subarray(0, count));

  run(86_399 * 60);
  const before = angles();
  run(60);
  const [spin, orbit] = angles().map((angle, i) => (((angle - before[i]) * 180) / Math.PI + 720) % 360);
  const radius = Math.hypot(positionX[0], positionZ[0]);
  return {
    streamed: births(stream),
    burst: births(bursts),
    dropped: stream.dropped + bursts.dropped,
    spin,
    orbit,
    radius,
  };
}

const puff = (count) => ({
  emitters: [{ bursts: [{ count }], lifetime: 0.1, speed: 1, modules: [{ type: 'collision', providers: true }] }],
});

let shared;

/** Adds effects of many sizes to one world, and lets each finish. Returns the WebAssembly memory held. */
export function shortEffects(count) {
  shared ??= new ParticleWorld();
  for (let i = 0; i < count; i++) {
    const effect = shared.add(puff(1 + (i % 97)), { autoDispose: true });
    effect.on('finished', () => {});
    effect.emitters[0].instances();
    shared.step(1 / 60);
  }
  shared.step(1);
  return { bytes: shared.stats.bytes, left: shared.effects.length };
}

const handles = [];
const collected = new FinalizationRegistry(() => memories--);
let memories = 0;

/** Makes and disposes of worlds, and keeps their handles, as a careless program would. */
export function shortWorlds(count) {
  for (let i = 0; i < count; i++) {
    const world = new ParticleWorld();
    world.addCollisionProvider({ collide() {} });
    const effect = world.add(puff(100));
    world.step(1 / 60);
    collected.register(effect.emitters[0].instances().color.buffer, i);
    memories++;
    handles.push(world, effect, effect.emitters[0].particles);
    world.dispose();
  }
}

export function liveMemories() {
  return memories;
}
