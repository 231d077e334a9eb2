// Prints how much the heap grows in a frame of updating and preparing to draw, for the engine named in the argument.
import { getHeapSpaceStatistics } from 'node:v8';
import { ParticleWorld } from 'motes';

/** Each gives a view, a node to attach to, and what the engine asks of the view in a frame. Neither needs a GPU. */
const ENGINES = {
  async babylon(world) {
    const { FreeCamera } = await import('@babylonjs/core/Cameras/freeCamera.js');
    const { NullEngine } = await import('@babylonjs/core/Engines/nullEngine.js');
    const { RawTexture } = await import('@babylonjs/core/Materials/Textures/rawTexture.js');
    const { Vector3 } = await import('@babylonjs/core/Maths/math.vector.js');
    const { TransformNode } = await import('@babylonjs/core/Meshes/transformNode.js');
    const { Scene } = await import('@babylonjs/core/scene.js');
    const { ParticleView } = await import('motes/babylon');
    const scene = new Scene(new NullEngine());
    const camera = new FreeCamera('camera', new Vector3(0, 0, -9.5));
    const spark = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene);
    const view = new ParticleView(world, scene, { textures: { spark } });
    scene.updateTransformMatrix();
    const frame = () => {
      scene.onBeforeCameraRenderObservable.notifyObservers(camera);
      for (let i = 0; i < scene.meshes.length; i++) {
        const mesh = scene.meshes[i];
        mesh.material.isReadyForSubMesh(mesh, mesh.subMeshes[0]);
      }
    };
    return { view, ship: new TransformNode('ship'), frame };
  },

  async pixi(world) {
    globalThis.navigator ??= {};
    const { Container, DOMAdapter, Rectangle, RendererType, Texture } = await import('pixi.js');
    const { ParticleView } = await import('motes/pixi');
    DOMAdapter.set({ ...DOMAdapter.get(), createCanvas: () => ({ getContext: () => null }) });
    const stage = new Container();
    const view = stage.addChild(new ParticleView(world, { textures: { spark: Texture.WHITE } }));
    const renderer = { type: RendererType.WEBGL, screen: new Rectangle(0, 0, 640, 480) };
    return { view, ship: stage.addChild(new Container()), frame: () => view.children[0].onRender(renderer) };
  },
};

const world = new ParticleWorld();
const { view, ship, frame } = await ENGINES[process.argv[2]](world);
const base = { rate: 40, lifetime: { min: 0.5, max: 1 }, speed: 1, spread: 90 };
const emitters = [
  { ...base, render: { sort: 'depth', texture: 'spark' } },
  { ...base, space: 'local', render: { mode: 'stretched' } },
  { ...base, space: 'local', capacity: 5000, render: { blend: 'additive' } },
];
for (let i = 0; i < 8; i++) view.attach(world.add({ emitters }), ship, { offset: [i, 0.5], rotation: [0, 0, 10 * i] });

function bytesPerFrame(frames) {
  const used = () => getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;
  gc();
  const before = used();
  for (let i = 0; i < frames; i++) {
    ship.position.x = i & 1;
    world.update(0.015625);
    frame();
  }
  return Math.abs(used() - before) / frames;
}

bytesPerFrame(6000);
const least = Math.min(...[1000, 1000, 1000].map(bytesPerFrame));
console.log(JSON.stringify({ bytesPerFrame: least, particles: world.particleCount }));
