// The shooter's props: a range with targets, and a rifle that points along −Z.
import * as THREE from 'three';

function part(geometry, color, position, rotation = [0, 0, 0]) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.55, metalness: 0.2 }));
  mesh.position.set(...position);
  mesh.rotation.set(...rotation);
  return mesh;
}

const box = (...size) => new THREE.BoxGeometry(...size);
const tube = (radius, length) => new THREE.CylinderGeometry(radius, radius, length, 20).rotateX(Math.PI / 2);

export function buildRange(scene) {
  scene.background = new THREE.Color('#0b0d12');
  scene.fog = new THREE.Fog('#0b0d12', 10, 32);
  scene.add(new THREE.HemisphereLight('#a8c0f0', '#20180f', 1.1));
  scene.add(new THREE.DirectionalLight('#ffe8d0', 1.4).translateX(-3).translateZ(3).translateY(3));
  scene.add(new THREE.GridHelper(40, 40, '#303848', '#303848').translateY(0.005));

  const knot = part(new THREE.TorusKnotGeometry(0.85, 0.3, 160, 20), '#4c6f96', [0, 1.8, -7]);
  const level = new THREE.Group().add(
    knot,
    part(box(40, 1, 40), '#232833', [0, -0.5, 0]),
    part(box(40, 12, 0.5), '#303745', [0, 6, -11]),
    part(box(1.5, 1.5, 1.5), '#6b5238', [-3.2, 0.75, -7], [0, 0.5, 0]),
    part(box(1, 1, 1), '#6b5238', [-3.1, 2, -7], [0, 0.1, 0]),
    part(tube(0.7, 2.4), '#7a3b30', [3.2, 1.2, -7], [Math.PI / 2, 0, 0]),
  );
  scene.add(level);
  return { level, knot };
}

export function buildRifle() {
  const barrel = Object.assign(part(tube(0.016, 0.4), '#2a2d33', [0, 0.02, -0.55]), { name: 'barrel' });
  barrel.add(
    part(tube(0.026, 0.07), '#1c1e22', [0, 0, -0.17]),
    part(box(0.008, 0.05, 0.02), '#1c1e22', [0, 0.035, -0.1]),
  );
  return new THREE.Group().add(
    barrel,
    part(box(0.07, 0.1, 0.42), '#41464f', [0, 0, 0]),
    part(box(0.06, 0.07, 0.26), '#6b5238', [0, 0.01, -0.33]),
    part(box(0.045, 0.2, 0.08), '#2a2d33', [0, -0.13, -0.1], [0.25, 0, 0]),
    part(box(0.045, 0.14, 0.05), '#2a2d33', [0, -0.1, 0.13], [-0.35, 0, 0]),
    part(box(0.05, 0.1, 0.3), '#6b5238', [0, -0.02, 0.36]),
    part(tube(0.024, 0.17), '#1c1e22', [0, 0.078, -0.02]),
  );
}
