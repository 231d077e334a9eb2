import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { boxOf, expectNear, RED } from '../browser/pixels.js';
import { describeInBrowser, openPage, Picture } from '../browser/support.js';
import { inProject, runIn } from './support.js';

const DOT = { bursts: [{ count: 1 }], lifetime: 9, speed: 0, size: 16, color: '#ff0000' };
const SQUARE = { texture: 'builtin:square' };
const TRAIL = { type: 'trail', lifetime: 5, points: 32, width: 1, texture: 'builtin:square' };

/** An emitter, and the centre, width and height of what it draws. */
const SCENES = [
  ['a sprite', { ...DOT, render: SQUARE }, [32, 32, 16, 16]],
  ['a draw of its own', { ...DOT, capacity: 5000, space: 'local', scale: [2, 1, 1], render: SQUARE }, [32, 32, 32, 16]],
  ['a shaded sprite', { ...DOT, render: { ...SQUARE, lit: true, erosion: 1, nearFade: 1 } }, [32, 32, 16, 16]],
  ['a solid', { ...DOT, render: { mode: 'mesh', mesh: 'builtin:cube' } }, [32, 32, 16, 16]],
  ['a mesh of its own', { ...DOT, render: { mode: 'mesh', mesh: 'brick' } }, [32, 32, 32, 16]],
  [
    'a trail',
    { ...DOT, size: 8, speed: 20, direction: [1, 0, 0], modules: [TRAIL], render: { mode: 'none' } },
    [42, 32, 20, 8],
  ],
];

const ALL = ['three.js', 'Babylon.js', 'Babylon.js on WebGPU', 'PixiJS', 'PixiJS on WebGPU'];

for (const [project, entry, engines] of [
  ['oldest', 'engines.js', ALL],
  ['oldestWebgpu', 'three-webgpu.js', ['three.js on WebGPU']],
  ['app', 'engines.js', ALL],
]) {
  describeInBrowser(`the engines of the ${project} project`, () => {
    let page;
    beforeAll(async () => {
      page = await openPage(inProject(project, entry), { webgpu: true });
    });
    afterAll(() => page?.close());

    const isDrawn = ([engine, , { render }]) => !engine.startsWith('PixiJS') || render.mode !== 'mesh';
    const cases = engines.flatMap((engine) => SCENES.map((scene) => [engine, ...scene])).filter(isDrawn);
    it.each(cases)('%s draws %s', async (engine, _, emitter, box) => {
      let picture;
      // Chromium remarks on the canvas format that older PixiJS picks.
      const problems = () => page.problems.filter((problem) => !problem.includes('different format than is preferred'));
      // Some engines compile their shaders in the background.
      await vi.waitUntil(async () => {
        picture = new Picture(await page.run(({ draw }, given) => draw(...given), [engine, emitter]));
        return picture.find().count > 0 || problems().length > 0;
      }, 60_000);
      expect(problems()).toEqual([]);
      expectNear(boxOf(picture), box, 3);
      expect(picture.at(box[0], box[1])[0]).toBeGreaterThan(100);
      if (emitter.render.texture) expectNear(picture.at(32, 32), RED);
    });
  });
}

const BABYLON_SCENE = `
  import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
  import { Scene } from '@babylonjs/core/scene.js';
  new Scene(new NullEngine());`;

it.each([
  ['pixi', 'tooOld', /^unsupported-engine .*PixiJS 8\.7.* 7\.\d/m],
  ['three', 'tooOld', /^unsupported-engine .*three\.js r160.* r159/m],
  ['babylon', 'tooOld', /^unsupported-engine .*Babylon\.js 8\.0.* 7\.\d/m],
  ['three/webgpu', 'app', /^unsupported-engine .*three\.js r181.* r170/m],
])('motes/%s refuses an older engine by name, and the rest of Motes works', async (entry, project, message) => {
  // three.js r170's WebGPU build reads these two globals as it loads.
  const source = `
    import 'data:text/javascript,globalThis.self = globalThis; globalThis.navigator ||= {}';
    import { ParticleWorld } from 'motes';
    import { ParticleView } from 'motes/${entry}';
    ${entry === 'babylon' ? BABYLON_SCENE : ''}
    const world = new ParticleWorld();
    world.add({ emitters: [{ bursts: [{ count: 3 }] }] });
    world.step(0.1);
    try { new ParticleView(world); } catch (error) { console.log(error.code, error.message, world.particleCount); }`;
  const output = await runIn(project, source);
  expect(output).toMatch(message);
  expect(output).toMatch(/ 3\n$/);
});

it.each(['oldest', 'app'])('particles land on the meshes of both engines in the %s project', async (project) => {
  const source = `${BABYLON_SCENE}
    import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
    import { ParticleWorld } from 'motes';
    import { MeshCollider as BabylonCollider } from 'motes/babylon/collider';
    import { MeshCollider as ThreeCollider } from 'motes/three/collider';
    import { BoxGeometry, Mesh } from 'three';
    const boxes = [new ThreeCollider(new Mesh(new BoxGeometry(4, 4, 4))), new BabylonCollider(CreateBox('', { size: 4 }))];
    console.log(boxes.map((box) => {
      const world = new ParticleWorld();
      world.addCollisionProvider(box);
      const modules = [{ type: 'collision', providers: true, bounce: 0, radiusScale: 0 }];
      const falling = { bursts: [{ count: 1 }], lifetime: 9, position: [0, 3, 0], acceleration: [0, -9, 0], modules };
      const [{ particles }] = world.add({ emitters: [falling] }).emitters;
      for (let step = 0; step < 120; step++) world.step(1 / 60);
      return particles.positionY[0].toFixed(1);
    }).join());`;
  expect(await runIn(project, source)).toMatch(/^2\.0,2\.0$/m);
});
