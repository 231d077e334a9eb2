// The page is one module script, served from the installed package with no bundler.
import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { BLUE, boxOf, expectNear, GREEN, quarters, RED, WHITE } from '../browser/pixels.js';
import { describeInBrowser, launchChromium, makePng, Picture, serve, watchProblems } from '../browser/support.js';
import { inProject } from './support.js';

const PAGE = `<!doctype html><body style="margin:0;background:#000"><script type="module">
  import { ParticleView, play } from './motes/webgl.js';
  import { ParticleWorld } from './motes/index.js';
  const request = requestAnimationFrame;
  let requests = 0;
  window.requestAnimationFrame = (callback) => (requests++, request(callback));
  async function framesAsked() {
    const before = requests;
    for (let i = 0; i < 4; i++) await new Promise(request);
    return requests - before;
  }
  Object.assign(window, { ParticleView, ParticleWorld, play, framesAsked });
</script>`;

const dot = (settings, dimensions = 2) => ({
  dimensions,
  emitters: [
    {
      bursts: [{ count: 1 }],
      lifetime: 900,
      speed: 0,
      size: 20,
      color: '#ff0000',
      render: { texture: 'builtin:square' },
      ...settings,
    },
  ],
});
const QUARTERS = { color: '#ffffff', render: { texture: 'quarters.png' } };

describeInBrowser('motes/webgl', () => {
  let browser;
  let server;
  beforeAll(async () => {
    const dist = inProject('bare', 'node_modules/motes/dist');
    const scripts = readdirSync(dist, { recursive: true }).filter((file) => file.endsWith('.js'));
    const files = Object.fromEntries(scripts.map((file) => [`/motes/${file}`, readFileSync(`${dist}/${file}`)]));
    const image = makePng(32, 32, (x, y) => [...[RED, GREEN, BLUE, WHITE][(x >> 4) + 2 * (y >> 4)], 255]);
    server = await serve({ ...files, '/index.html': PAGE, '/quarters.png': image });
    browser = await launchChromium();
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  async function open(options) {
    const page = await browser.newPage({ viewport: { width: 100, height: 80 }, ...options });
    const problems = watchProblems(page);
    onTestFinished(async () => {
      await page.close();
      expect(problems.filter((problem) => !/CONTEXT_LOST/.test(problem))).toEqual([]);
    });
    await page.goto(server.url);
    page.picture = async () => new Picture(await page.screenshot());
    page.expectBox = (box) =>
      expect.poll(async () => expectNear(boxOf(await page.picture()), box, 3) ?? true).toBe(true);
    page.poll = (code) => expect.poll(() => page.evaluate(code));
    return page;
  }

  it('plays over the page in CSS pixels, follows its size, survives a lost context, and then goes', async () => {
    const page = await open({ deviceScaleFactor: 2 });
    await page.evaluate(
      (effect) => void Object.assign(window, { effect: play(effect, { x: 30, y: 20 }) }),
      dot(QUARTERS),
    );
    await page.expectBox([60, 40, 40, 40]);
    expectNear(quarters(await page.picture(), 60, 40).flat(), [RED, GREEN, BLUE, WHITE].flat());
    expect(await page.evaluate('document.elementFromPoint(30, 20).nodeName')).not.toBe('CANVAS');

    await page.evaluate('effect.pause()');
    await page.poll('framesAsked()').toBe(0);
    await page.setViewportSize({ width: 150, height: 60 });
    await page.poll('document.querySelector("canvas").width').toBe(300);
    await page.expectBox([60, 40, 40, 40]);

    await page.evaluate(async () => {
      const canvas = document.querySelector('canvas');
      const loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      const next = (event) => new Promise((resolve) => canvas.addEventListener(event, () => setTimeout(resolve)));
      await Promise.all([next('webglcontextlost'), loser.loseContext()]);
      await Promise.all([next('webglcontextrestored'), loser.restoreContext()]);
    });
    await page.expectBox([60, 40, 40, 40]);

    await page.evaluate('effect.play(); effect.clear()');
    await page.poll('[effect.disposed, document.querySelector("canvas")]').toEqual([true, null]);
    await page.poll('framesAsked()').toBe(0);
  });

  it('takes a canvas, which keeps its size, and shows a 3D effect with y up', async () => {
    const page = await open({ deviceScaleFactor: 2 });
    const raised = dot(
      {
        size: 1,
        modules: [
          {
            type: 'line',
            points: [
              [0, 2, 0],
              [0.01, 2, 0],
            ],
          },
        ],
      },
      3,
    );
    await page.evaluate((effect) => {
      document.body.innerHTML = '<canvas width="60" height="60" style="display:block"></canvas>';
      window.canvas = document.querySelector('canvas');
      window.effect = play(effect, { canvas, y: 50, scale: 10 });
    }, raised);
    await page.expectBox([60, 61, 20, 20]);
    expect(await page.evaluate('[canvas.clientWidth, canvas.width]')).toEqual([60, 120]);

    await page.evaluate((fitted) => void [effect.dispose(), play(fitted, { canvas })], dot({ size: 0.01 }, 3));
    await expect.poll(async () => boxOf(await page.picture())[2]).toBeGreaterThan(40);
  });

  it('shows nothing under reduced motion unless it is essential, but still finishes', async () => {
    const page = await open({ reducedMotion: 'reduce' });
    await page.evaluate((effect) => new Promise((resolve) => play(effect).on('finished', () => resolve())), dot());
    expect(await page.evaluate('document.querySelector("canvas")')).toBe(null);
    await page.evaluate((effect) => void play(effect, { essential: true }), dot());
    await page.expectBox([50, 40, 20, 20]);
  });

  it("draws far to near with the caller's matrices, and leaves the state as it found it", async () => {
    const page = await open();
    const effects = [dot({ ...QUARTERS, size: 2 }, 3), dot({ size: 8 }, 3)];
    const { before, after, error, url } = await page.evaluate(async ([near, far]) => {
      const gl = Object.assign(document.createElement('canvas'), { width: 64, height: 64 }).getContext('webgl2');
      const image = Object.assign(new Image(), { src: 'quarters.png' });
      await image.decode();
      const world = new ParticleWorld();
      const view = new ParticleView(world, gl, { textures: { 'quarters.png': image } });
      world.add(near, { position: [10, 0, 0] });
      world.add(far, { position: [10, 0, -4] });
      world.step(0.1);

      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
      gl.bindVertexArray(gl.createVertexArray());
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.bindSampler(0, gl.createSampler());
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
      gl.blendEquation(gl.FUNC_SUBTRACT);
      gl.enable(gl.CULL_FACE);
      gl.cullFace(gl.FRONT_AND_BACK);
      const objects = [];
      const plain = (value) =>
        /WebGL/.test(value) ? (objects.includes(value) || objects.push(value)) && objects.indexOf(value) : `${value}`;
      const names = Object.keys(WebGL2RenderingContext).filter((name) =>
        /^(BLEND|UNPACK_|DEPTH_(TEST|FUNC|WRITE)|CULL_|CURRENT_PROGRAM|ACTIVE_TEXTURE|VIEWPORT|TEXTURE_BINDING_2D|(SAMPLER|VERTEX_ARRAY|((ELEMENT_)?ARRAY|PIXEL_UNPACK)_BUFFER)_BINDING)/.test(
          name,
        ),
      );
      const state = () => names.map((name) => `${name} ${plain(gl.getParameter(gl[name]))}`);
      const before = state();
      // A quarter turn of view, from (10, 0, 4).
      view.draw(
        [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0],
        [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -10, 0, -4, 1],
      );
      return { before, after: state(), error: gl.getError(), url: gl.canvas.toDataURL() };
    }, effects);
    expect(before.length).toBeGreaterThan(25);
    expect([after, error]).toEqual([before, 0]);
    const picture = new Picture(url);
    expectNear(quarters(picture, 32, 32, 4).flat(), [RED, GREEN, BLUE, WHITE].flat());
    expectNear(boxOf(picture), [32, 32, 32, 32], 3);
  });
});
