import { randomBytes } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import * as S from '../scenes.js';

export const bounces = false;

const NOISE_SIDE = 256;

/** Its noise is read back from the GPU. Ready-made pixels leave only its per-particle look-ups to measure. */
function readyNoise() {
  const content = Promise.resolve(Uint8Array.from(randomBytes(4 * NOISE_SIDE ** 2)));
  return {
    getSize: () => ({ width: NOISE_SIDE, height: NOISE_SIDE }),
    getContent: () => content,
    getInternalTexture: () => null,
  };
}

function systemFor(scene, engine) {
  const system = Object.assign(new ParticleSystem('scene', Math.ceil(1.25 * scene.perEmitter), engine), {
    emitter: new Vector3(0, S.NOZZLE_HEIGHT, 0),
    gravity: new Vector3(0, -S.GRAVITY, 0),
    minLifeTime: scene.lifetime.min,
    maxLifeTime: scene.lifetime.max,
    minEmitPower: S.SPEED.min,
    maxEmitPower: S.SPEED.max,
    updateSpeed: S.DT,
    ...(scene.flows ? { emitRate: scene.rate } : { manualEmitCount: scene.perEmitter }),
    ...(scene.name === 'noise' && { noiseTexture: readyNoise(), noiseStrength: Vector3.One().scale(S.NOISE.strength) }),
  });
  system.createConeEmitter(S.NOZZLE_RADIUS, (2 * S.CONE_DEGREES * Math.PI) / 180);
  // Its drag shortens each move rather than slowing the velocity; a tenth gives about the same arcs.
  for (const t of [0, 1]) system.addDragGradient(t, 0.1);
  for (let key = 0; scene.flows && key < 3; key++) {
    system.addSizeGradient(key / 2, S.SIZES[key]);
    system.addColorGradient(key / 2, Color4.FromArray(S.COLORS[key]));
  }
  system.start();
  return system;
}

export async function create(scene) {
  const engine = new NullEngine();
  // As with WebGL 2: one vertex for each particle, not four.
  engine.getCaps().instancedArrays = true;
  const systems = Array.from({ length: scene.emitters }, () => systemFor(scene, engine));
  const skipsBuffer = !scene.flows;
  const frame = () => {
    for (const system of systems) system.animate(skipsBuffer);
  };
  // The first frame asks for the noise pixels, which arrive a turn later.
  frame();
  await setImmediate();
  return {
    frame,
    buffer: scene.flows ? () => systems[0]._vertexData : undefined,
    forEach(visit) {
      for (const { position, size, color } of systems.flatMap((system) => system.particles))
        visit(position.x, position.y, size, color.g);
    },
  };
}
