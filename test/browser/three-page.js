// The page's side of the three.js tests. A stage is 128 pixels square; its camera sees from −4 to 4, at 16 pixels a unit.
import * as motes from 'motes';
import { ParticleView as WebGLView } from 'motes/three';
import { ParticleView as WebGPUView } from 'motes/three/webgpu';
import * as THREE from 'three';
import { WebGPURenderer } from 'three/webgpu';

export { createThreadedWorld } from 'motes/threads';
export { motes, THREE };

const renderers = new Map();
let current;

export async function createRenderer(kind) {
  const renderer =
    kind === 'WebGLRenderer' ? new THREE.WebGLRenderer() : new WebGPURenderer({ forceWebGL: kind !== 'WebGPU' });
  await renderer.init?.();
  if (kind === 'WebGPU' && !renderer.backend.isWebGPUBackend) throw new Error('this browser has no WebGPU');
  renderer.setSize(128, 128);
  renderer.setClearColor(0, 1);
  renderer.info.autoReset = false;
  return renderer;
}

/** A texture whose pixels are given row by row from the top, as CSS colours. */
export function paint(rows) {
  const canvas = Object.assign(document.createElement('canvas'), { width: rows[0].length, height: rows.length });
  const context = canvas.getContext('2d');
  for (const [y, row] of rows.entries()) {
    for (const [x, fillStyle] of row.entries()) Object.assign(context, { fillStyle }).fillRect(x, y, 1, 1);
  }
  const settings = { colorSpace: THREE.SRGBColorSpace, magFilter: THREE.NearestFilter, generateMipmaps: false };
  return Object.assign(new THREE.CanvasTexture(canvas), settings, { minFilter: THREE.NearestFilter });
}

const textures = {
  square: paint([['#fff']]),
  quarters: paint([
    ['#f00', '#0f0'],
    ['#00f', '#fff'],
  ]),
};

/** Clears away the last stage, and sets a new one. Renderers are kept, since they are slow to make. */
export async function setStage(kind, viewOptions) {
  current?.view.dispose();
  if (!renderers.has(kind)) renderers.set(kind, await createRenderer(kind));
  const world = new motes.ParticleWorld();
  const View = kind === 'WebGLRenderer' ? WebGLView : WebGPUView;
  const warnings = [];
  const onWarning = ({ code }) => warnings.push(code);
  const view = new View(world, { textures, onWarning, ...viewOptions });
  const stage = {
    world,
    view,
    warnings,
    textures,
    renderer: renderers.get(kind),
    scene: new THREE.Scene().add(view),
    camera: new THREE.OrthographicCamera(-4, 4, 4, -4, 0.1, 100).translateZ(10),

    /** An effect of one emitter, with an opaque square that lives for ever at each position. */
    add({ render, ...settings } = {}, positions = [[0, 0, 0]]) {
      const emitter = { lifetime: 'forever', capacity: 64, ...settings, render: { texture: 'square', ...render } };
      const effect = world.add({ emitters: [emitter] });
      for (const position of positions) effect.emitters[0].emit(1, { position });
      return effect;
    },

    draw() {
      stage.renderer.info.reset();
      stage.renderer.render(stage.scene, stage.camera);
      return stage.renderer.domElement.toDataURL();
    },

    /** Draws, and counts the calls that the view made. */
    countCalls() {
      const [without, withView] = [false, true].map((visible) => {
        view.visible = visible;
        stage.draw();
        const { calls, drawCalls = calls } = stage.renderer.info.render;
        return drawCalls;
      });
      return withView - without;
    },
  };
  current = stage;
  return stage;
}

export async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 10));
}
