import { expect, it } from 'vitest';
import { Canvas } from '../../bindings/engines/raster/canvas.ts';
import { drawEmitter } from '../../bindings/engines/raster/rasteriser.ts';
import { Texture } from '../../bindings/engines/raster/texture.ts';
import { Camera, orbitAxes } from '../../bindings/framing/camera.ts';
import { makePng, Picture } from '../browser/support.js';
import { PICTURES } from './pictures.js';
import { play } from './support.js';

const FULL = [255, 255, 255, 255];
const TEXTURES = {
  white: new Texture({ width: 1, height: 1, data: FULL }),
  quarters: new Texture({ width: 2, height: 2, data: [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, ...FULL] }),
};
const spritesOf = (name) => ({ textures: name ? [TEXTURES[name]] : [], columns: 1, rows: 1 });

it.each(Object.keys(PICTURES))('the rasteriser draws %s', (name) => {
  expect.hasAssertions();
  const [settings, steps, check] = PICTURES[name];
  const { world, effect, emitter } = play(settings, { transform: steps[0] ?? undefined });
  for (const transform of steps) {
    if (transform) effect.setTransform(transform);
    world.step(1 / 30);
  }
  const canvas = new Canvas(128, 128);
  canvas.clear([0, 0, 0, 1]);
  const sprites = { ...spritesOf(settings.render.texture), trail: spritesOf(settings.modules?.[0].texture) };
  drawEmitter(canvas, new Camera(orbitAxes(0, 0), [0, 0, 8], 64, true), emitter, sprites);
  const { data } = canvas.toPicture();
  check(new Picture(makePng(128, 128, (x, y) => data.subarray(4 * (128 * y + x), 4 * (128 * y + x + 1)))));
});
