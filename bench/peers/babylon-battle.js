// The battle in Babylon's CPU particles. They have no sorting, culling, bounces or trails.
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import { cast, moduleOf, rgbaOf } from '../battle/cast.js';
import { rangeOf } from '../battle/expected.js';
import { DT } from '../scenes.js';

function systemFor(emitter, position, engine) {
  const { rate = 0, bursts, duration = 0, spread = 0, acceleration = [0, 0, 0], drag } = emitter;
  const [lifetime, speed, size] = [emitter.lifetime, emitter.speed ?? 0, emitter.size].map(rangeOf);
  const capacity = bursts?.[0].count ?? Math.ceil(rate * lifetime.max) + 2;
  const system = Object.assign(new ParticleSystem('battle', capacity, engine), {
    emitter: position,
    gravity: Vector3.FromArray(acceleration),
    emitRate: rate,
    targetStopDuration: duration,
    minLifeTime: lifetime.min,
    maxLifeTime: lifetime.max,
    minEmitPower: speed.min,
    maxEmitPower: speed.max,
    updateSpeed: DT,
    ...(emitter.render.mode === 'stretched' && { billboardMode: ParticleSystem.BILLBOARDMODE_STRETCHED }),
  });
  system.createConeEmitter(moduleOf(emitter, 'circle')?.radius ?? 1e-3, (2 * Math.min(spread, 89) * Math.PI) / 180);
  if (drag) for (const t of [0, 1]) system.addDragGradient(t, t);
  for (const [t, factor] of moduleOf(emitter, 'sizeOverLife')?.curve ?? [])
    system.addSizeGradient(t, factor * size.min, factor * size.max);
  for (const [t, hex] of moduleOf(emitter, 'colorOverLife')?.gradient ?? [])
    system.addColorGradient(t, Color4.FromArray(rgbaOf(hex)));
  return system;
}

export function create() {
  const engine = new NullEngine();
  // As with WebGL 2: one vertex for each particle, not four.
  engine.getCaps().instancedArrays = true;
  const all = [];
  const makeActor = (emitters) => {
    const position = new Vector3();
    const systems = emitters.map((emitter) => systemFor(emitter, position, engine));
    all.push(...systems);
    return {
      setPosition: (x, y, z) => position.set(x, y, z),
      start() {
        systems.forEach((system, i) => {
          if (emitters[i].bursts) system.manualEmitCount = emitters[i].bursts[0].count;
          system.start();
        });
      },
      count: () => systems.reduce((sum, system) => sum + system.getActiveCount(), 0),
    };
  };
  return cast(makeActor, () => {
    for (const system of all) system.animate();
  });
}
