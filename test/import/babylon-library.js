// Plays a file in Babylon.js itself, on the engine that draws nothing.
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import '@babylonjs/core/Meshes/abstractMesh.js';
import '@babylonjs/core/Meshes/mesh.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import { Scene } from '@babylonjs/core/scene.js';
import { atTimes, seeded } from './crowds.js';

Logger.LogLevels = Logger.WarningLogLevel;

export function withScene(work) {
  const engine = new NullEngine();
  try {
    return work(new Scene(engine));
  } finally {
    engine.dispose();
  }
}

/** As `playMotes`, with Z mirrored. The children of all sub-emitters come last, as one. */
export function playBabylon(json, plan) {
  const bare = JSON.parse(JSON.stringify(json), (key, value) => (/^texture(Name)?$/.test(key) ? undefined : value));
  return withScene((scene) =>
    seeded(11, () => {
      const systems = (bare.systems ?? [bare]).map((saved) =>
        Array.from({ length: plan.copies }, () => ParticleSystem.Parse(saved, scene, '', true)),
      );
      const waiting = new Set(systems.flat());
      let frame = 0;
      scene.getAnimationRatio = () => 60 / plan.fps;
      scene.getFrameId = () => frame;
      const step = (dt) => {
        // Its own delay is a timer.
        for (const system of waiting)
          if (frame * dt * 1000 >= system.startDelay && waiting.delete(system)) system.start(0);
        frame++;
        for (const system of [...scene.particleSystems]) {
          system.isReady = () => true;
          system.emitter.computeWorldMatrix?.(true);
          system.animate();
        }
      };
      const look = () => {
        const roots = new Set(systems.flat());
        const children = scene.particleSystems.filter((system) => !roots.has(system));
        return [...systems, ...(children.length > 0 ? [children] : [])].map((copies) => copies.flatMap(drawn));
      };
      return atTimes(plan, step, look);
    }),
  );
}

function drawn({ particles, worldOffset }) {
  return particles.map(({ position, size, scale, color, cellIndex, angle }) => {
    const { x, y, z } = position.add(worldOffset);
    return {
      position: [x, y, -z],
      size: [size * scale.x, size * scale.y],
      color: color.asArray(),
      frame: cellIndex,
      rotation: angle,
    };
  });
}
