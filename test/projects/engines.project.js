import { writeFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { boxOf, expectNear, RED } from '../browser/pixels.js';
import { describeInBrowser, openPage, Picture } from '../browser/support.js';
import { command } from '../package/support.js';
import { inProject } from './support.js';

const DOT = { bursts: [{ count: 1 }], lifetime: 9, speed: 0, size: 16, color: '#ff0000' };
const SQUARE = { texture: 'builtin:square' };
const TRAIL = { type: 'trail', lifetime: 5, points: 32, width: 1, texture: 'builtin:square' };

/** An emitter, and the centre, width and height of what it draws. */
const SCENES = [
  ['a sprite', { ...DOT, render: SQUARE }, [32, 32, 16, 16]],
  ['a draw of its own', { ...DOT, capacity: 5000, space: 'local', scale: [2, 1, 1], render: SQUARE }, [32, 32, 32, 16]],
  ['a solid', { ...DOT, render: { mode: 'mesh', mesh: 'builtin:cube' } }, [32, 32, 16, 16]],
  [
    'a trail',
    { ...DOT, size: 8, speed: 20, direction: [1, 0, 0], modules: [TRAIL], render: { mode: 'none' } },
    [42, 32, 20, 8],
  ],
];

for (const [project, engines] of [
  ['oldest', ['three', 'babylon', 'pixi', 'webgl']],
  ['app', ['three', 'babylon', 'pixi']],
]) {
  describeInBrowser(`the engines of the ${project} project`, () => {
    let page;
    beforeAll(async () => {
      page = await openPage(inProject(project, 'engines.js'));
    });
    afterAll(() => page?.close());

    it.each(
      engines.flatMap((engine) =>
        SCENES.filter(([name]) => engine !== 'pixi' || name !== 'a solid').map((scene) => [engine, ...scene]),
      ),
    )('%s draws %s', async (engine, _, emitter, box) => {
      let picture;
      // Some engines compile their shaders in the background.
      for (let tries = 0; tries < 20 && !picture?.find().count; tries++) {
        await page.page.waitForTimeout(20 * tries);
        picture = new Picture(await page.run(({ draw }, given) => draw(...given), [engine, emitter]));
      }
      expect(page.problems.splice(0)).toEqual([]);
      expectNear(boxOf(picture), box, 3);
      expect(picture.at(box[0], box[1])[0]).toBeGreaterThan(100);
      if (emitter.render === SQUARE) expectNear(picture.at(32, 32), RED);
    });
  });
}

it.each([
  ['pixi', /^unsupported-engine .*PixiJS 8\.7.* 7\.\d/],
  ['three', /^unsupported-engine .*three\.js r160.* r159/],
])('motes/%s refuses an older engine by name, and the rest of Motes works', async (entry, message) => {
  const source = `
    import { ParticleWorld } from 'motes';
    import { ParticleView } from 'motes/${entry}';
    const world = new ParticleWorld();
    world.add({ emitters: [{ bursts: [{ count: 3 }] }] });
    world.step(0.1);
    try { new ParticleView(world); } catch (error) { console.log(error.code, error.message, world.particleCount); }`;
  writeFileSync(inProject('tooOld', `${entry}.js`), source);
  const output = await command(inProject('tooOld'), process.execPath, `${entry}.js`);
  expect(output).toMatch(message);
  expect(output).toMatch(/ 3\n$/);
});
