// Follows the tutorial's own instructions, step by step. With WRITE_PICTURES set, it also takes the pictures.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { describeInBrowser, launchChromium, Picture, serve, watchProblems } from '../browser/support.js';
import { ROOT } from '../package/support.js';

const read = (file) => readFileSync(join(ROOT, file), 'utf8');
const STEPS = read('docs/tutorial.md').split(/^## /m).slice(1);
const [WIDTH, HEIGHT] = [560, 300];

/** The reader's files after so many steps. */
function filesAfter(steps) {
  const files = {};
  const blocks = STEPS.slice(0, steps)
    .join('')
    .matchAll(/((?:.+\n)+)\n```(?:html|js).*\n([^`]*)```/g);
  for (const [, paragraph, code] of blocks) {
    const instruction = /(Save this as|Add this to the top of|Add this to the end of|Replace) `(.+?)`/;
    const [, verb, object] = paragraph.replaceAll('\n', ' ').match(instruction);
    if (verb === 'Save this as') files[object] = code;
    else if (verb.includes('top')) files[object] = code + files[object];
    else if (verb.includes('end')) files[object] += code;
    else {
      expect(files['main.js'].split(object), `the places of ${object}`).toHaveLength(2);
      files['main.js'] = files['main.js'].replace(object, code.trim());
    }
  }
  return files;
}

/** Added to the reader's program. Only the last frame is drawn, since drawing is slow without a GPU. */
const PROBE = `
const render = renderer.render.bind(renderer);
renderer.render = () => scene.updateMatrixWorld();
const emitter = world.effects.at(-1).emitters[0];
const hits = new Set();
emitter.on('collision', ({ count, collider }) => collider.slice(0, count).forEach((id) => hits.add(id < 0 ? 'ground' : scene.getObjectById(id).geometry.type)));
globalThis.look = () => {
  render(scene, camera);
  const { min, max } = emitter.bounds();
  const [png, jpeg] = ['png', 'jpeg'].map((type) => renderer.domElement.toDataURL('image/' + type, 0.85));
  return { count: emitter.count, trails: emitter.strips().count, min, max, hits: [...hits].sort(), png, jpeg };
};`;

it('the install commands name the tarball of this version', () => {
  const { version } = JSON.parse(read('package.json'));
  for (const page of ['README.md', 'docs/tutorial.md']) expect(read(page)).toContain(`/motes-${version}.tgz`);
});

describeInBrowser('the tutorial', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  /** Plays a step for three seconds. The pointer's place is in shares of the window. */
  async function play(step, pointer) {
    const files = filesAfter(step);
    const stdin = { contents: files['main.js'] + PROBE, resolveDir: ROOT };
    const { outputFiles } = await build({ stdin, bundle: true, format: 'esm', write: false });
    const server = await serve({ '/index.html': files['index.html'], '/main.js': outputFiles[0].contents });
    const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
    onTestFinished(() => Promise.all([page.close(), server.close()]));
    const problems = watchProblems(page);
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await page.goto(server.url);
    if (pointer) {
      const place = { clientX: pointer[0] * WIDTH, clientY: pointer[1] * HEIGHT };
      await page.dispatchEvent('canvas', 'pointermove', place);
    }
    await page.clock.runFor(3000);
    const { png, jpeg, ...seen } = await page.evaluate('look()');
    expect(problems).toEqual([]);
    if (process.env.WRITE_PICTURES)
      writeFileSync(join(ROOT, `docs/images/tutorial/${step}.jpg`), jpeg.split(',')[1], 'base64');
    const picture = new Picture(png);
    const [flame, sparks] = [(r, _, b) => r > 200 && b < 150, (_, __, b) => b > 150].map(
      (is) => picture.find(is).count,
    );
    return { ...seen, flame, sparks };
  }

  it('step 1 draws a fire', async () => {
    expect((await play(1)).flame).toBeGreaterThan(100);
  });

  it('step 2 sprays from the wand, and step 3 adds trails', async () => {
    const [dots, trails] = [await play(2), await play(3)];
    expect(dots.min[0]).toBeCloseTo(-2.5 + 0.5 * Math.sin(0.6), 0);
    expect(dots.trails).toBe(0);
    expect(trails.trails).toBeGreaterThan(100);
    expect(trails.sparks).toBeGreaterThan(2 * dots.sparks);
    expect(trails.min[1]).toBeLessThan(-1);
  });

  it('step 4 hits the knot and the floor', async () => {
    const { hits, min } = await play(4);
    expect(hits).toEqual(['TorusKnotGeometry', 'ground']);
    expect(min[1]).toBeGreaterThan(-0.1);
  });

  it('step 5 takes its power and aim from the pointer', async () => {
    const [weak, strong] = [await play(5, [0, 1]), await play(5, [0.55, 0.25])];
    // The rate, times a mean life of 2.5 s.
    expect(weak.count / (10 * 2.5)).toBeCloseTo(1, 0);
    expect(strong.count / ((10 + 0.75 * 190) * 2.5)).toBeCloseTo(1, 1);
    expect(weak.max[0]).toBeLessThan(-2.5);
    expect(strong.max[0]).toBeGreaterThan(2);
  });
});
