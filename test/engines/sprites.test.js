import { ParticleWorld } from 'motes';
import { BUILT_IN_SPRITES, builtInSprite } from 'motes/render';
import { ParticleView } from 'motes/three';
import { expect, it } from 'vitest';

it.each(BUILT_IN_SPRITES.filter((name) => name !== 'builtin:square'))('%s fades out within each cell', (name) => {
  const { width, height, data, columns } = builtInSprite(name);
  const size = width / columns;
  const isOnEdge = (at) => at % size === 0 || at % size === size - 1;
  let [edge, most] = [0, 0];
  for (let i = 0; i < width * height; i++) {
    if (isOnEdge(i % width) || isOnEdge(Math.floor(i / width))) edge = Math.max(edge, data[4 * i + 3]);
    most = Math.max(most, data[4 * i + 3]);
  }
  expect(edge).toBeLessThan(12);
  expect(most).toBeGreaterThan(220);
});

it('refuses a name that is not built in', () => {
  expect(() => builtInSprite('constructor')).toThrow(/one of builtin:glow/);
});

it.each([
  [{}, [], 6],
  [{ frameBlend: true }, [], 6.4],
  [{ frameBlend: true }, [{ type: 'textureSheet', fps: 51 }], 4.4],
  [{ frameBlend: true }, [{ type: 'textureSheet', fps: 51, loop: false }], 15],
  [{ frameBlend: true, texture: ['a', 'b'] }, [{ type: 'textureSheet' }], 0.8],
])('a flipbook with %j and %j is at frame %d after 0.4 of its life', (render, modules, frame) => {
  const world = new ParticleWorld();
  const settings = { lifetime: 1, capacity: 1, modules, render: { texture: 'builtin:billow', ...render } };
  const [emitter] = world.add({ emitters: [settings] }).emitters;
  emitter.emit(1);
  world.step(0.4);
  expect(emitter.instances().frame[0]).toBeCloseTo(frame, 3);
});

it.each([
  [[], 'options.materials'],
  [{ a: {} }, 'options.materials.a'],
  [{ a: { glsl: '', uniforms: { uv: 1 } } }, 'options.materials.a.uniforms'],
  [{ a: { glsl: '', uniforms: { glow: 'red' } } }, 'options.materials.a.uniforms.glow'],
])('refuses the materials %j', (materials, path) => {
  expect(() => new ParticleView(new ParticleWorld(), { materials })).toThrow(expect.objectContaining({ path }));
});
