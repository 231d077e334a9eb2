// The stage of shading-page.js, in a plain WebGL 2 context.
import { ParticleWorld } from 'motes';
import { ParticleView } from 'motes/webgl';

const PROJECTION = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0];
const VIEW = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -8, 1];
const newCanvas = (size) => Object.assign(document.createElement('canvas'), { width: size, height: size });
let gl;
let view;

/** A square of 2 × 2 blocks. */
function blocks(...colors) {
  const context = newCanvas(64).getContext('2d');
  for (const [i, fillStyle] of colors.entries())
    Object.assign(context, { fillStyle }).fillRect(32 * (i & 1), 32 * (i >> 1), 32, 32);
  return context.canvas;
}

export function setUp(dimensions) {
  gl ??= newCanvas(128).getContext('webgl2', { alpha: false, antialias: false });
  view?.dispose();
  const world = new ParticleWorld();
  const textures = { white: blocks('#fff', '#fff', '#fff', '#fff'), quarters: blocks('#f00', '#0f0', '#00f', '#fff') };
  view = new ParticleView(world, gl, { textures, dimensions });
  return {
    world,
    draw() {
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      view.draw(PROJECTION, VIEW);
      return gl.canvas.toDataURL();
    },
  };
}

/** A picture of these effects, each with one square of size 4 for each emitter. */
export const show = (...effects) => showFaded(1, ...effects);

export function showFaded(opacity, ...effects) {
  const { world, draw } = setUp();
  for (const emitters of effects) {
    const whole = emitters.map(({ render, ...settings }) => ({
      ...{ bursts: [{ count: 1 }], lifetime: 9, size: 4, speed: 0, ...settings },
      render: { texture: 'white', ...render },
    }));
    world.add({ emitters: whole }).opacity = opacity;
  }
  world.step(1e-6);
  return draw();
}

/** One sprite of 32 pixels, in the middle of a page. */
export function showOnPage(settings) {
  const { world } = setUp(2);
  const emitter = { bursts: [{ count: 1 }], lifetime: 9, size: 32, position: [64, 64], ...settings };
  world.add({ dimensions: 2, emitters: [emitter] });
  world.step(1e-6);
  gl.clear(gl.COLOR_BUFFER_BIT);
  view.draw(
    [1 / 64, 0, 0, 0, 0, -1 / 64, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1],
    [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
  );
  return gl.canvas.toDataURL();
}
