// Draws one effect in an engine, on 64 × 64 pixels that span 64 units, and returns the picture.
import { ParticleWorld } from 'motes';
import * as THREE from 'three';

/** @param engines - Each takes a world and a canvas, and gives the function that renders. */
export function drawerOf(engines) {
  const stages = {};
  return async (engine, emitter) => {
    if (!stages[engine]) {
      const world = new ParticleWorld();
      const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 64 });
      stages[engine] = { world, canvas, render: await engines[engine](world, canvas) };
    }
    const { world, canvas, render } = stages[engine];
    for (const effect of world.effects) effect.dispose();
    world.add({ emitters: [emitter] });
    for (let step = 0; step < 10; step++) world.step(0.1);
    render();
    return canvas.toDataURL();
  };
}

export function inThree(world, renderer, View) {
  const camera = new THREE.OrthographicCamera(-32, 32, 32, -32, 1, 200).translateZ(100);
  const brick = new THREE.Mesh(new THREE.BoxGeometry(2, 1, 1), new THREE.MeshBasicMaterial());
  const scene = new THREE.Scene().add(new View(world, { meshes: { brick } }), new THREE.AmbientLight('#fff', Math.PI));
  return () => renderer.render(scene, camera);
}
