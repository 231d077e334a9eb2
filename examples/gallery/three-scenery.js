// Builds scenery.js's parts, paving and skies in three.js, with either renderer.
import * as THREE from 'three';
import { alike, paintPaving, TOWARDS_SUN } from './scenery.js';

const SHAPES = {
  box: new THREE.BoxGeometry(),
  cylinder: new THREE.CylinderGeometry(0.5, 0.5, 1, 16),
  rock: new THREE.DodecahedronGeometry(0.5),
};

/** Paves and lights a scene. Shadows fall within `reach` of the origin. */
export function buildScenery(renderer, scene, reach) {
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  renderer.shadowMap.enabled = true;
  const map = new THREE.CanvasTexture(paintPaving());
  Object.assign(map, { colorSpace: THREE.SRGBColorSpace, anisotropy: 8 });
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.repeat.setScalar(100);
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(800, 800, 20, 20), new THREE.MeshLambertMaterial({ map }));
  floor.rotateX(-Math.PI / 2).receiveShadow = true;

  const ambient = new THREE.HemisphereLight();
  const sun = Object.assign(new THREE.DirectionalLight(), { castShadow: true });
  sun.position.set(...TOWARDS_SUN).multiplyScalar(2 * reach);
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.normalBias = reach / 600;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 4 * reach });
  const lamp = new THREE.PointLight('#ffffff', 0);
  const props = new THREE.Group();
  scene.add(floor, ambient, sun, lamp, props);
  scene.fog = new THREE.Fog('#000000');
  scene.background = scene.fog.color;

  return {
    /** The haze hides all beyond `sight`. */
    setSky(sky, sight) {
      Object.assign(scene.fog, { near: sight / 4, far: sight }).color.set(sky.haze);
      Object.assign(ambient, { intensity: sky.ambient }).color.set(sky.above);
      ambient.groundColor.set(sky.below);
      Object.assign(sun, { intensity: sky.sunshine }).color.set(sky.sunlight);
    },
    setLamp(color, strength, position) {
      Object.assign(lamp, { intensity: strength }).color.set(color);
      lamp.position.set(...position);
    },
    setParts(parts) {
      for (const mesh of props.children) {
        mesh.material.dispose();
        mesh.dispose();
      }
      props.clear();
      for (const list of alike(parts)) props.add(instance(list));
    },
  };
}

function instance(parts) {
  const [{ shape, color, glows }] = parts;
  const material = new THREE.MeshLambertMaterial(glows ? { emissive: color, emissiveIntensity: 2 } : { color });
  const mesh = new THREE.InstancedMesh(SHAPES[shape], material, parts.length);
  const pose = new THREE.Object3D();
  for (const [i, { size, position, rotation }] of parts.entries()) {
    pose.scale.set(...size);
    pose.position.set(...position);
    pose.rotation.set(...rotation, 'YXZ');
    pose.updateMatrix();
    mesh.setMatrixAt(i, pose.matrix);
  }
  return Object.assign(mesh, { castShadow: true, receiveShadow: true });
}
