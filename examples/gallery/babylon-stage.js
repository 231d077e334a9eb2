// The ordinary Babylon.js set-up that the larger examples share.
import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateLineSystem } from '@babylonjs/core/Meshes/Builders/linesBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { fittedFov } from './frame.js';

/** Fills the window with a scene. `play(frame)` calls `frame(elapsed, time)` before each render. */
export function createStage({ antialias = true, background = '#0b0d12ff', rightHanded = false } = {}) {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style = 'width: 100vw; height: 100vh';
  const engine = new Engine(canvas, antialias, { limitDeviceRatio: 2 }, true);
  const scene = new Scene(engine);
  scene.useRightHandedSystem = rightHanded;
  scene.clearColor = Color4.FromHexString(background);
  const camera = new ArcRotateCamera('camera', 0, 1, 1, Vector3.Zero(), scene);
  camera.wheelDeltaPercentage = 0.02;
  camera.attachControl();

  const resize = () => {
    engine.resize();
    camera.fov = (fittedFov() * Math.PI) / 180;
  };
  addEventListener('resize', resize);
  resize();

  return {
    scene,
    camera,
    lookFrom(position, target) {
      camera.setTarget(new Vector3(...target));
      camera.setPosition(new Vector3(...position));
      const { radius } = camera;
      Object.assign(camera, { minZ: radius / 100, maxZ: radius * 100, lowerRadiusLimit: radius / 30 });
    },
    /** Squares a unit wide, on the ground. */
    addGrid(reach, height, color) {
      const lines = Array.from({ length: 2 * reach + 1 }, (_, i) => i - reach).flatMap((at) => [
        [new Vector3(at, height, -reach), new Vector3(at, height, reach)],
        [new Vector3(-reach, height, at), new Vector3(reach, height, at)],
      ]);
      CreateLineSystem('grid', { lines }, scene).color.fromHexString(color);
    },
    play(frame, render = () => scene.render()) {
      let time = 0;
      engine.runRenderLoop(() => {
        const elapsed = engine.getDeltaTime() / 1000;
        time += elapsed;
        frame(elapsed, time);
        render();
      });
    },
  };
}
