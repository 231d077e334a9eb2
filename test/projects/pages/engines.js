// Draws one effect in each engine, on 64 × 64 pixels that span 64 units, and returns the picture.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { ParticleWorld } from 'motes';
import { ParticleView as BabylonView } from 'motes/babylon';
import { ParticleView as PixiView } from 'motes/pixi';
import { ParticleView as ThreeView } from 'motes/three';
import { ParticleView as PlainView } from 'motes/webgl';
import { Application } from 'pixi.js';
import * as THREE from 'three';

const newCanvas = () => Object.assign(document.createElement('canvas'), { width: 64, height: 64 });

const ENGINES = {
  three(world, canvas) {
    const renderer = new THREE.WebGLRenderer({ canvas });
    const camera = new THREE.OrthographicCamera(-32, 32, 32, -32, 1, 200).translateZ(100);
    const scene = new THREE.Scene().add(new ThreeView(world));
    return () => renderer.render(scene, camera);
  },
  babylon(world, canvas) {
    const scene = new Scene(new Engine(canvas));
    scene.clearColor = new Color4(0, 0, 0, 1);
    const camera = new FreeCamera('', new Vector3(0, 0, -100), scene);
    Object.assign(camera, { mode: 1, orthoLeft: -32, orthoRight: 32, orthoTop: 32, orthoBottom: -32 });
    new BabylonView(world, scene);
    return () => scene.render();
  },
  async pixi(world, canvas) {
    const app = new Application();
    await app.init({ canvas, width: 64, height: 64, autoStart: false, preference: 'webgl' });
    app.stage.addChild(new PixiView(world)).position.set(32, 32);
    return () => app.render();
  },
  webgl(world, canvas) {
    const gl = canvas.getContext('webgl2', { alpha: false });
    const view = new PlainView(world, gl);
    return () => {
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      view.draw([1 / 32, 0, 0, 0, 0, 1 / 32, 0, 0, 0, 0, -0.01, 0, 0, 0, 0, 1]);
    };
  },
};

const stages = {};

export async function draw(engine, emitter) {
  if (!stages[engine]) {
    const [world, canvas] = [new ParticleWorld(), newCanvas()];
    stages[engine] = { world, canvas, render: await ENGINES[engine](world, canvas) };
  }
  const { world, canvas, render } = stages[engine];
  for (const effect of world.effects) effect.dispose();
  world.add({ emitters: [emitter] });
  for (let step = 0; step < 10; step++) world.step(0.1);
  render();
  return canvas.toDataURL();
}
