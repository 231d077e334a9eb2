import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { ParticleView as BabylonView } from 'motes/babylon';
import { ParticleView as PixiView } from 'motes/pixi';
import { ParticleView as ThreeView } from 'motes/three';
import { Application } from 'pixi.js';
import { WebGLRenderer } from 'three';
import { drawerOf, inThree } from './stage.js';

async function inBabylon(world, engine) {
  await engine.initAsync?.();
  const scene = new Scene(engine);
  Object.assign(scene, { clearColor: new Color4(0, 0, 0, 1), ambientColor: Color3.White() });
  const camera = new FreeCamera('', new Vector3(0, 0, -100), scene);
  Object.assign(camera, { mode: 1, orthoLeft: -32, orthoRight: 32, orthoTop: 32, orthoBottom: -32 });
  const brick = CreateBox('brick', { width: 2 }, scene);
  brick.material = Object.assign(new StandardMaterial('', scene), { emissiveColor: Color3.White() });
  brick.setEnabled(false);
  new BabylonView(world, scene, { meshes: { brick } });
  return () => {
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  };
}

async function inPixi(world, canvas, preference) {
  const app = new Application();
  await app.init({ canvas, width: 64, height: 64, autoStart: false, preference });
  if (app.renderer.name !== preference) throw new Error(`this browser has no ${preference}`);
  app.stage.addChild(new PixiView(world, { onWarning() {} })).position.set(32, 32);
  return () => app.render();
}

export const draw = drawerOf({
  'three.js': (world, canvas) => inThree(world, new WebGLRenderer({ canvas }), ThreeView),
  'Babylon.js': (world, canvas) => inBabylon(world, new Engine(canvas)),
  'Babylon.js on WebGPU': (world, canvas) => inBabylon(world, new WebGPUEngine(canvas)),
  PixiJS: (world, canvas) => inPixi(world, canvas, 'webgl'),
  'PixiJS on WebGPU': (world, canvas) => inPixi(world, canvas, 'webgpu'),
});
