// Steady frames of updating and preparing to draw, in each engine. None needs a GPU.
import assert from 'node:assert/strict';
import { ParticleWorld } from 'motes';

/** Attaches effects to a `ship` that moves. `prepare` is what the engine asks of the view in a frame. */
function frameOf(world, view, ship, prepare) {
  const base = { rate: 40, lifetime: { min: 0.5, max: 1 }, speed: 1, spread: 90 };
  const emitters = [
    { ...base, render: { sort: 'depth', texture: 'spark' } },
    { ...base, space: 'local', render: { mode: 'stretched', sort: 'depth' } },
    { ...base, space: 'local', capacity: 5000, render: { blend: 'additive', sort: 'newest' } },
    { ...base, modules: [{ type: 'trail' }], render: { mode: 'ribbon', edge: [0, 1, 0] } },
    {
      ...base,
      scale: [1, 2],
      angularVelocity3d: [9, 9],
      render: { mode: 'oriented', texture: 'spark', aspect: 'texture' },
    },
  ];
  for (let i = 0; i < 8; i++)
    view.attach(world.add({ emitters }), ship, { offset: [i, 0.5], rotation: [0, 0, 10 * i] });
  let side = 0;
  function frame() {
    side ^= 1;
    ship.position.x = side;
    world.update(0.015625);
    prepare();
  }
  for (let i = 0; i < 100; i++) frame();
  assert(world.particleCount > 500, 'the view should have particles to draw');
  return frame;
}

export async function three() {
  const { Group, PerspectiveCamera, Texture } = await import('three');
  const { ParticleView } = await import('motes/three');
  const world = new ParticleWorld();
  const view = new ParticleView(world, { textures: { spark: new Texture() } });
  const camera = new PerspectiveCamera().translateZ(9.5);
  camera.updateMatrixWorld();
  const hook = view.getObjectByProperty('isLOD', true);
  return { 'A frame in three.js': frameOf(world, view, new Group(), () => hook.update(camera)) };
}

export async function babylon() {
  const { FreeCamera } = await import('@babylonjs/core/Cameras/freeCamera.js');
  const { NullEngine } = await import('@babylonjs/core/Engines/nullEngine.js');
  const { RawTexture } = await import('@babylonjs/core/Materials/Textures/rawTexture.js');
  const { Vector3 } = await import('@babylonjs/core/Maths/math.vector.js');
  const { TransformNode } = await import('@babylonjs/core/Meshes/transformNode.js');
  const { Scene } = await import('@babylonjs/core/scene.js');
  const { Logger } = await import('@babylonjs/core/Misc/logger.js');
  const { ParticleView } = await import('motes/babylon');
  Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
  const world = new ParticleWorld();
  const scene = new Scene(new NullEngine());
  const camera = new FreeCamera('camera', new Vector3(0, 0, -9.5));
  const spark = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene);
  const view = new ParticleView(world, scene, { textures: { spark } });
  scene.updateTransformMatrix();
  const prepare = () => {
    scene.onBeforeCameraRenderObservable.notifyObservers(camera);
    for (let i = 0; i < scene.meshes.length; i++) {
      const mesh = scene.meshes[i];
      mesh.material.isReadyForSubMesh(mesh, mesh.subMeshes[0]);
    }
  };
  return { 'A frame in Babylon.js': frameOf(world, view, new TransformNode('ship'), prepare) };
}

export async function pixi() {
  globalThis.navigator ??= {};
  const { Container, DOMAdapter, Rectangle, RendererType, Texture } = await import('pixi.js');
  const { ParticleView } = await import('motes/pixi');
  DOMAdapter.set({ ...DOMAdapter.get(), createCanvas: () => ({ getContext: () => null }) });
  const world = new ParticleWorld();
  const stage = new Container();
  const view = stage.addChild(new ParticleView(world, { textures: { spark: Texture.WHITE } }));
  const screen = new Rectangle(0, 0, 640, 480);
  const renderTarget = { rootViewPort: screen, rootRenderTarget: { resolution: 1 } };
  const renderer = { type: RendererType.WEBGL, screen, renderTarget };
  const prepare = () => view.children[0].onRender(renderer);
  return { 'A frame in PixiJS': frameOf(world, view, stage.addChild(new Container()), prepare) };
}

export async function meshCollider() {
  const { hills } = await import('../colliders/scenes.js');
  const { world } = hills(100_000, 500)(new ParticleWorld());
  const frame = () => world.step(0.015625);
  for (let i = 0; i < 200; i++) frame();
  assert(world.effects[0].emitters[0].bounds().min[1] > -1, 'the particles should rest on the mesh');
  return { 'A step on 100,000 triangles of a three.js `MeshCollider`': frame };
}
