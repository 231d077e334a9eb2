// Strips in every engine, on a stage where (x, y) is at (64 + 8x, 64 − 8y) in the picture.
import * as pixi from './pixi-page.js';
import { setStage } from './shading-page.js';
import * as webgl from './webgl-page.js';

let started;

async function pixiStage(preference) {
  if (started !== preference) started = await pixi.start({ preference });
  const quarters = pixi.blocks([
    ['#f00', '#0f0'],
    ['#00f', '#fff'],
  ]);
  const stage = pixi.setUp({ textures: { quarters } });
  stage.view.position.set(64, 64);
  stage.view.scale.set(8, -8);
  return stage;
}

const STAGES = { PixiJS: pixiStage, 'motes/webgl': () => webgl.setUp() };

/** A picture of an effect, after `steps` of a thirtieth of a second, each with its transform if it has one. */
export async function show([engine, kind], emitter, steps) {
  const stage = await (STAGES[engine]?.(kind) ?? setStage([engine, kind]));
  const effect = stage.world.add({ emitters: [emitter] }, { transform: steps[0] ?? undefined });
  for (const transform of steps) {
    if (transform) effect.setTransform(transform);
    stage.world.step(1 / 30);
  }
  return stage.draw();
}
