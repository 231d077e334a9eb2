// The stage of shading-page.js, with a mesh called "brick": a white box of 2 × 1 × 1 that takes light.
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import * as shading from './shading-page.js';

const { babylon, three } = shading;
const { THREE } = three;

export async function setStage(which) {
  const isThree = which[0] === 'three.js';
  const meshes = {};
  const textures = {};
  const stage = await shading.setStage(which, isThree ? { meshes } : { meshes, textures });
  const { scene } = stage;
  const tall = [['#ffffff'], ['#ffffff'], ['#ffffff'], ['#ffffff']];
  if (isThree) stage.textures.tall = three.paint(tall);
  else textures.tall = babylon.blocks(tall);

  function box(width, height, depth) {
    if (isThree) return new THREE.Mesh(new THREE.BoxGeometry(width, height, depth), new THREE.MeshLambertMaterial());
    const material = new StandardMaterial('box', scene);
    material.specularColor.setAll(0);
    return Object.assign(CreateBox('box', { width, height, depth }, scene), { material });
  }

  return Object.assign(stage, {
    /** Its own place must not matter. */
    addBrick(size = 1) {
      meshes.brick = box(2 * size, size, size);
      meshes.brick.position.set(5, 5, 0);
      meshes.brick.setEnabled?.(false);
    },
    /** A wall at z = 0, on which the brick casts its shadow by a light from (1, 0, 1). */
    addShadows() {
      const wall = box(16, 16, 0.01);
      if (isThree) {
        const light = Object.assign(new THREE.DirectionalLight('#fff', Math.PI), { castShadow: true });
        light.position.set(20, 0, 20);
        light.shadow.mapSize.setScalar(128);
        wall.receiveShadow = meshes.brick.castShadow = stage.renderer.shadowMap.enabled = true;
        scene.add(light, wall);
        return;
      }
      const light = new DirectionalLight('sun', new babylon.Vector3(-1, 0, -1), scene);
      light.position.set(20, 0, 20);
      new ShadowGenerator(128, light).addShadowCaster(meshes.brick);
      wall.receiveShadows = true;
    },
  });
}
