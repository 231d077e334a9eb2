import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { ParticleView } from 'motes/babylon';

export async function drawInBabylon(world, canvas) {
  const scene = new Scene(new Engine(canvas));
  scene.clearColor.set(0, 0, 0, 1);
  scene.activeCamera = new TargetCamera('camera', new Vector3(0, 0, -70), scene);
  new ParticleView(world, scene);
  scene.render();
  await scene.whenReadyAsync();
  scene.render();
  return canvas.toDataURL();
}
