// Runs in the page: a 128 × 128 Babylon.js scene, made afresh for each test.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import '@babylonjs/core/Rendering/depthPeelingSceneComponent.js';
import '@babylonjs/core/Engines/Extensions/engine.multiRender.js';
import '@babylonjs/core/Rendering/prePassRendererSceneComponent.js';
import '@babylonjs/core/Shaders/oitFinal.fragment.js';
import '@babylonjs/core/Engines/AbstractEngine/abstractEngine.alpha.js';
import { Scene } from '@babylonjs/core/scene.js';
import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/babylon';
import { dot, gpu, until } from './gpu-spy.js';

export { Bone } from '@babylonjs/core/Bones/bone.js';
export { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
export { FrameGraph } from '@babylonjs/core/FrameGraph/frameGraph.js';
export { FrameGraphObjectRendererTask } from '@babylonjs/core/FrameGraph/Tasks/Rendering/objectRendererTask.js';
export { FrameGraphClearTextureTask } from '@babylonjs/core/FrameGraph/Tasks/Texture/clearTextureTask.js';
export { GlowLayer } from '@babylonjs/core/Layers/glowLayer.js';
export { MirrorTexture } from '@babylonjs/core/Materials/Textures/mirrorTexture.js';
export { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
export { Plane } from '@babylonjs/core/Maths/math.plane.js';
export { Matrix } from '@babylonjs/core/Maths/math.vector.js';
export { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
export { ImageProcessingPostProcess } from '@babylonjs/core/PostProcesses/imageProcessingPostProcess.js';
export { parseAttachments } from 'motes';
export { createThreadedWorld } from 'motes/threads';
export { dot, gpu, loseContext, refusal, until } from './gpu-spy.js';
export { Color3, FreeCamera, ParticleView, Scene, Vector3 };

let engine;
let last;

export async function start(kind) {
  last?.dispose();
  engine?.dispose();
  const canvas = Object.assign(document.createElement('canvas'), { width: 128, height: 128 });
  const options = { antialias: false, disableWebGL2Support: kind === 'WebGL1' };
  engine = kind === 'WebGPU' ? new WebGPUEngine(canvas, options) : new Engine(canvas, false, options);
  await engine.initAsync?.();
  return engine.isWebGPU ? 'WebGPU' : `WebGL${engine.webGLVersion}`;
}

/** A texture with a pixel for each `#rrggbb`, in rows from the top. */
export function blocks(rows) {
  const bytes = rows
    .toReversed()
    .flat()
    .flatMap((hex) => Color4.FromHexString(`${hex}ff`).asArray());
  const pixels = Uint8Array.from(bytes, (part) => Math.round(255 * part));
  return RawTexture.CreateRGBATexture(pixels, rows[0].length, rows.length, engine, false, false, 1);
}

/**
 * The camera is 8 units from the origin, where a unit is 8 pixels, with +X to the right. `near` is the sign of z
 * on its side. "white" names a solid square, and "quarters" a red, green, blue and white one.
 */
export function setUp({
  world = new ParticleWorld(),
  textures = {},
  background = '#000000',
  rightHanded = false,
  sceneOptions,
  ...options
} = {}) {
  const before = last;
  const scene = new Scene(engine, sceneOptions);
  last = scene;
  scene.useRightHandedSystem = rightHanded;
  scene.clearColor = Color4.FromHexString(`${background}ff`);
  const near = rightHanded ? 1 : -1;
  const camera = new FreeCamera('camera', new Vector3(0, 0, 8 * near), scene);
  Object.assign(camera, { fov: Math.PI / 2, minZ: 0.1, maxZ: 100 });
  camera.setTarget(Vector3.Zero());
  const quarters = blocks([
    ['#ff0000', '#00ff00'],
    ['#0000ff', '#ffffff'],
  ]);
  const view = new ParticleView(world, scene, {
    textures: Object.assign(textures, { white: blocks([['#ffffff']]), quarters }),
    ...options,
  });
  const render = () => {
    gpu.reset();
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  };
  before?.dispose();
  return {
    engine,
    scene,
    camera,
    world,
    view,
    near,
    /** An effect of still, square particles. */
    add: (...emitters) =>
      world.add({
        emitters: emitters.map((settings) =>
          dot({ size: 2, ...settings, render: { texture: 'white', ...settings.render } }),
        ),
      }),
    /** An unlit square of Babylon's own. */
    wall(color, position, size = 2, alpha = 1) {
      const material = new StandardMaterial('wall', scene);
      Object.assign(material, {
        disableLighting: true,
        emissiveColor: Color3.FromHexString(color),
        alpha,
        backFaceCulling: false,
      });
      return Object.assign(CreatePlane('wall', { size }, scene), { material, position: new Vector3(...position) });
    },
    /** Waits for shaders and textures. */
    async draw(dt = 1e-6) {
      world.step(dt);
      render();
      await until(() => {
        scene.incrementRenderId();
        return scene.isReady();
      });
      render();
      return engine.getRenderingCanvas().toDataURL();
    },
    /** The very next frame, with no waiting. */
    drawOnce(dt = 1e-6) {
      world.step(dt);
      render();
      return engine.getRenderingCanvas().toDataURL();
    },
  };
}
