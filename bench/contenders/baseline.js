import { importBaseline } from '../support/compile-baseline.js';

const { createFountain, createGalaxy, STRIDE } = await importBaseline();

export function create(scene, { pooled = false } = {}) {
  const createOne = scene.name === 'galaxy' ? createGalaxy : createFountain;
  const systems = pooled
    ? [createFountain(scene, 0, scene.emitters)]
    : Array.from({ length: scene.emitters }, (_, seed) => createOne(scene, seed));
  return {
    systems,
    frame() {
      for (let i = 0; i < systems.length; i++) systems[i].frame();
    },
    forEach(visit) {
      for (const { state, positionSize, color, count } of systems) {
        for (let i = 0; i < count(); i++) {
          if (scene.flows)
            visit(positionSize[4 * i], positionSize[4 * i + 1], positionSize[4 * i + 3], ((color[i] >> 8) & 255) / 255);
          else visit(state[STRIDE * i], state[STRIDE * i + 1], 1, 1);
        }
      }
    },
  };
}
