// Runs in the page: a 128 × 128 PixiJS stage, made afresh for each test.
import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/pixi';
import * as PIXI from 'pixi.js';
import { dot, gpu } from './gpu-spy.js';

export { parseAttachments } from 'motes';
export { createThreadedWorld } from 'motes/threads';
export { placePlanes } from '../../bindings/engines/pixi/sight.ts';
export { Viewpoint } from '../../bindings/render/draw.ts';
export { dot, gpu, loseContext, refusal, until } from './gpu-spy.js';
export { ParticleView, PIXI };

let renderer;
let last;

export async function start(options) {
  renderer = await PIXI.autoDetectRenderer({ width: 128, height: 128, antialias: false, ...options });
  return renderer.name;
}

/** A texture of solid blocks, from rows of CSS colours. */
export function blocks(rows, size = 8) {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: size * rows[0].length,
    height: size * rows.length,
  });
  const context = canvas.getContext('2d');
  for (const [y, row] of rows.entries()) {
    for (const [x, color] of row.entries()) {
      context.fillStyle = color;
      context.fillRect(x * size, y * size, size, size);
    }
  }
  return new PIXI.Texture({ source: new PIXI.CanvasSource({ resource: canvas, scaleMode: 'nearest' }) });
}

/** "white" names a solid square. */
export function setUp({ world = new ParticleWorld(), textures = {}, background = '#000', ...options } = {}) {
  last?.stage.destroy({ children: true });
  renderer.background.color = background;
  const stage = new PIXI.Container();
  const view = new ParticleView(world, {
    textures: Object.assign(textures, { white: PIXI.Texture.WHITE }),
    ...options,
  });
  stage.addChild(view);
  last = {
    renderer,
    world,
    stage,
    view,
    /** An effect of still, square particles. */
    add: (...emitters) =>
      world.add({
        dimensions: 2,
        emitters: emitters.map((settings) =>
          dot({ size: 16, ...settings, render: { texture: 'white', ...settings.render } }),
        ),
      }),
    draw(dt = 1e-6) {
      world.step(dt);
      gpu.reset();
      renderer.render(stage);
      return renderer.canvas.toDataURL();
    },
  };
  return last;
}
