import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/babylon';
import { fire } from 'motes/presets';
import { showStats } from './gallery/frame.js';

const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.style = 'width: 100vw; height: 100vh';
const engine = new Engine(canvas, true);
addEventListener('resize', () => engine.resize());
const scene = new Scene(engine);
scene.clearColor.set(0, 0, 0, 1);
new ArcRotateCamera('camera', -Math.PI / 2, 1.5, 9, new Vector3(0, 1.5, 0), scene).attachControl();
new HemisphericLight('glow', Vector3.Up(), scene).diffuse.set(0.6, 0.35, 0.2);
const torch = CreateCylinder('torch', { diameterTop: 0.6, diameterBottom: 0.2 }, scene);

const world = new ParticleWorld();
const view = new ParticleView(world, scene);
view.attach(world.add(fire), torch, { offset: [0, 1.1, 0] });

engine.runRenderLoop(() => {
  torch.rotation.z = 0.5 * Math.sin(performance.now() / 700);
  world.update(engine.getDeltaTime() / 1000);
  scene.render();
});

showStats(world);
