import { ParticleWorld } from 'motes';
import { muzzleFlash, tracers } from 'motes/presets';
import { ParticleView } from 'motes/three';
import { MeshCollider } from 'motes/three/collider';
import * as THREE from 'three';
import { showStats } from './gallery/frame.js';
import { buildRange, buildRifle } from './gallery/three-range.js';
import { createStage } from './gallery/three-stage.js';

const stage = createStage(new THREE.WebGLRenderer({ antialias: true }));
stage.lookFrom([-0.15, 1.75, 1.2], [0.2, 1.5, -6]);
const { level, knot } = buildRange(stage.scene);
const rifle = buildRifle().translateX(0.4).translateY(1.4);
const glare = new THREE.PointLight('#ffa850', 0).translateY(0.15).translateZ(-0.85);
stage.scene.add(rifle.add(glare));

const world = new ParticleWorld();
const view = new ParticleView(world);
stage.scene.add(view);

const muzzle = { node: 'barrel', offset: [0, 0, -0.21] };
const flash = view.attach(world.add(muzzleFlash), rifle, muzzle);
const gunfire = view.attach(world.add(tracers), rifle, muzzle);
gunfire.stop(); // Rounds are fired one by one.
world.addCollisionProvider(new MeshCollider(level));

function shoot() {
  flash.restart({ seed: flash.seed + 1 });
  gunfire.emitter('rounds').emit(1);
}

gunfire.emitter('impacts').set({ size: 0.045, lifetime: { min: 0.3, max: 0.9 } });
gunfire.emitter('rounds').setModule(1, { count: 40 });

let pointer;
addEventListener('pointermove', ({ clientX, clientY }) => {
  pointer = [(2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight];
});

const aim = new THREE.Vector3();
let reload = 0;
stage.play((elapsed, time) => {
  knot.rotation.y = 0.4 * time;
  if (pointer) aim.set(...pointer, 0.985).unproject(stage.camera);
  else aim.set(3.2 * Math.sin(0.6 * time), 1.7 + 0.4 * Math.sin(1.7 * time), -7);
  rifle.quaternion.setFromRotationMatrix(new THREE.Matrix4().lookAt(rifle.position, aim, rifle.up));
  reload -= elapsed;
  if (reload <= 0) {
    reload = 0.11;
    shoot();
  }
  rifle.position.z = 0.3 * reload;
  world.update(elapsed);
  glare.intensity = flash.finished ? 0 : 2;
});
showStats(world);
