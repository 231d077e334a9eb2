// Plays a file in three.quarks itself, with no renderer.
import { Scene, Texture, Vector3 } from 'three';
import { QuarksLoader } from 'three.quarks';
import { atTimes, seeded } from './crowds.js';

/** Node cannot load an image. */
class Loader extends QuarksLoader {
  parseImages() {
    return {};
  }

  parseTextures(textures = []) {
    return Object.fromEntries(textures.map(({ uuid }) => [uuid, new Texture()]));
  }
}

/** As `playMotes`. */
export function playQuarks(json, plan) {
  return seeded(11, () => {
    const copies = Array.from({ length: plan.copies }, () => {
      const scene = new Scene().add(new Loader().parse(structuredClone(json)));
      scene.updateMatrixWorld(true);
      return scene.getObjectsByProperty('type', 'ParticleEmitter').map(({ system }) => system);
    });
    const step = (dt) => {
      for (const system of copies.flat()) system.update(dt);
    };
    return atTimes(plan, step, () => copies[0].map((_, index) => copies.flatMap((systems) => drawn(systems[index]))));
  });
}

/** What its sprite batch would upload. */
function drawn({ particles, particleNum, worldSpace, emitter }) {
  const scale = new Vector3().setFromMatrixScale(emitter.matrixWorld);
  return particles.slice(0, particleNum).map(({ position, size, color, uvTile, rotation, parentMatrix }) => {
    const place = new Vector3().copy(position);
    if (!worldSpace) place.applyMatrix4(parentMatrix ?? emitter.matrixWorld);
    return {
      position: place.toArray(),
      size: worldSpace || parentMatrix ? [size.x, size.y] : [size.x * scale.x, size.y * scale.y],
      color: color.toArray(),
      frame: Math.floor(uvTile),
      rotation: typeof rotation === 'object' ? rotation.toArray() : rotation,
    };
  });
}
