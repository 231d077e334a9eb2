import { ParticleWorld } from 'motes';
import { fire } from 'motes/presets';
import { ParticleView } from 'motes/three';
import * as THREE from 'three';
import { showStats } from './gallery/frame.js';

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight);
camera.position.set(0, 1.5, 8);
addEventListener('resize', () => {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
});
const torch = new THREE.Mesh(new THREE.CylinderGeometry(0.3, 0.1, 2), new THREE.MeshBasicMaterial({ color: 0x4a2c18 }));
scene.add(torch);

const world = new ParticleWorld();
const view = new ParticleView(world);
scene.add(view);
view.attach(world.add(fire), torch, { offset: [0, 1.1, 0] });

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  timer.update();
  torch.rotation.z = 0.5 * Math.sin(1.5 * timer.getElapsed());
  world.update(timer.getDelta());
  renderer.render(scene, camera);
});

showStats(world);
