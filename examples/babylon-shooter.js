import '@babylonjs/core/Culling/ray.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/babylon';
import { MeshCollider } from 'motes/babylon/collider';
import { muzzleFlash, tracers } from 'motes/presets';
import { buildRange, buildRifle } from './gallery/babylon-range.js';
import { createStage } from './gallery/babylon-stage.js';
import { showStats } from './gallery/frame.js';

const stage = createStage();
const { scene } = stage;
stage.lookFrom([-0.15, 1.75, -1.2], [0.2, 1.5, 6]);
const { level, knot } = buildRange(stage);
const rifle = buildRifle();
rifle.position.set(0.4, 1.4, 0);
const glare = Object.assign(new PointLight('glare', new Vector3(0, 0.15, 0.85)), { parent: rifle, range: 5 });
glare.diffuse.set(1, 0.65, 0.3);

const world = new ParticleWorld();
const view = new ParticleView(world, scene);

// The presets fire along −Z, and forwards in a left-handed scene is +Z.
const muzzle = { node: 'barrel', offset: [0, 0, 0.21], rotation: [0, 180, 0] };
const flash = view.attach(world.add(muzzleFlash), rifle, muzzle);
const gunfire = view.attach(world.add(tracers), rifle, muzzle);
gunfire.stop(); // Rounds are fired one by one.
gunfire.emitter('rounds').setModule(1, { count: 40 });
gunfire.emitter('impacts').set({ size: 0.045, lifetime: { min: 0.3, max: 0.9 } });
world.addCollisionProvider(new MeshCollider(level));

let isPointing = false;
addEventListener('pointermove', () => {
  isPointing = true;
});

const aim = new Vector3();
let reload = 0;
stage.play((elapsed, time) => {
  knot.rotation.y = 0.4 * time;
  if (isPointing) {
    const { origin, direction } = scene.createPickingRay(scene.pointerX, scene.pointerY, null, stage.camera);
    origin.addToRef(direction.scale(9), aim);
  } else aim.set(3.2 * Math.sin(0.6 * time), 1.7 + 0.4 * Math.sin(1.7 * time), 7);
  rifle.lookAt(aim);
  reload -= elapsed;
  if (reload <= 0) {
    reload = 0.11;
    flash.restart({ seed: flash.seed + 1 });
    gunfire.emitter('rounds').emit(1);
  }
  rifle.position.z = -0.3 * reload;
  world.update(elapsed);
  glare.intensity = flash.finished ? 0 : 1;
});
showStats(world);
