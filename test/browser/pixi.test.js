import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { ENGINE_PAGE } from './engine-page.js';
import { BLACK, BLUE, boxOf, difference, expectNear, GREEN, quarters, RED, WHITE } from './pixels.js';
import { describeInBrowser, openPage, Picture } from './support.js';

describeInBrowser('motes/pixi', () => {
  let page;
  const draw = async (code, argument) => {
    const result = await page.run(code, argument);
    return Array.isArray(result) ? result.map((url) => new Picture(url)) : new Picture(result);
  };
  beforeAll(async () => {
    page = await openPage(new URL('pixi-page.js', import.meta.url), ENGINE_PAGE);
  });
  /** In a fresh page, since PixiJS keeps the first renderer's limits for all that follow. */
  const start = async (options) => {
    await page.page.reload();
    await page.page.evaluate("import('/page.js').then((helpers) => { globalThis.helpers = helpers; })");
    expect(await page.run(({ start }, options) => start(options), options)).toBe(options.preference);
  };
  afterAll(() => page?.close());
  afterEach(() => expect(page.problems.splice(0).filter((problem) => !/context.lost/i.test(problem))).toEqual([]));

  describe.each(['webgl', 'webgpu'])('%s', (preference) => {
    beforeAll(() => start({ preference }));

    it('draws a soft disc of the colour, in y-down pixels', async () => {
      const picture = await draw(({ setUp, dot }) => {
        const { world, draw } = setUp();
        world.add({ emitters: [dot({ position: [40.5, 90.5], size: 40, color: '#f00' })] });
        return draw();
      });
      expectNear(picture.at(40, 90), RED);
      expectNear(picture.at(50, 90), [255 * 0.75 ** 2, 0, 0]);
      expect(picture.at(57, 107)).toEqual(BLACK);
      expectNear(boxOf(picture).slice(0, 2), [40.5, 90.5], 0.1);
    });

    it('shades, orders and paints built-in sprites, and warns of what it cannot do', async () => {
      const [url, warnings] = await page.run(({ setUp, blocks }) => {
        const warnings = [];
        const materials = { own: { glsl: 'return paint;', wgsl: 'return paint;', uniforms: { paint: [0, 1, 0, 1] } } };
        const textures = { pair: blocks([['#f00', '#00f']]) };
        const { add, draw } = setUp({ materials, textures, onWarning: ({ path }) => warnings.push(path) });
        add({ position: [16, 16], color: '#604020', render: { intensity: 4, texture: 'builtin:square', lit: true } });
        add({ position: [48, 16], color: '#f00', render: { order: 1 } });
        add({ position: [48, 16], color: '#00f' });
        add({ position: [80, 16], render: { material: 'own' } });
        const modules = [{ type: 'textureSheet', columns: 2, progress: 0.125 }];
        add({ position: [112, 16], modules, render: { texture: 'pair', frameBlend: true } });
        add({ position: [32, 80], size: 64, color: [1, 1, 1, 0.5], render: { texture: undefined, erosion: 1 } });
        add({ position: [96, 80], size: 64, lifetime: 100, render: { texture: 'builtin:flame' } });
        return [draw(), warnings];
      });
      const picture = new Picture(url);
      expectNear(picture.at(16, 16), [182, 124, 68], 9);
      expect([48, 80].map((x) => picture.at(x, 16))).toEqual([RED, GREEN]);
      expectNear(picture.at(112, 16), [191, 0, 64]);
      expectNear([...picture.at(32, 80), ...picture.at(52, 80)], [...WHITE, ...BLACK]);
      expectNear([...picture.at(96, 94), ...picture.at(114, 58)], [...WHITE, ...BLACK], 15);
      expect(warnings).toEqual(['emitters[0].render.lit']);
    });

    it.each([
      ['alpha', [160, 64, 96]],
      ['additive', [192, 128, 192]],
      ['multiply', [64, 64, 96]],
      ['screen', [160, 128, 192]],
    ])('blends half-clear red by %s', async (blend, expected) => {
      const picture = await draw(({ setUp }, blend) => {
        const { add, draw } = setUp({ background: '#4080c0' });
        add({ position: [64, 64], color: '#ff000080', render: { blend } });
        return draw();
      }, blend);
      expectNear(picture.at(64, 64), expected);
    });

    it.each([0, 2, 4, 6, 8, 12])('draws a trimmed atlas frame with rotate %i just as a Sprite does', async (rotate) => {
      const [particle, sprite] = await draw(({ setUp, blocks, PIXI }, rotate) => {
        const { source } = blocks([
          ['#f0f', '#f0f', '#f0f', '#f0f', '#f0f'],
          ['#f0f', '#f00', '#0f0', '#ff0', '#f0f'],
          ['#f0f', '#00f', '#fff8', '#0ff', '#f0f'],
          ['#f0f', '#f0f', '#f0f', '#f0f', '#f0f'],
        ]);
        const { Rectangle } = PIXI;
        const trim = rotate % 4 ? new Rectangle(4, 20, 16, 24) : new Rectangle(4, 20, 24, 16);
        const frame = new PIXI.Texture({
          source,
          frame: new Rectangle(8, 8, 24, 16),
          orig: new Rectangle(0, 0, 32, 48),
          trim,
          rotate,
        });
        const { add, draw, view, stage } = setUp({ textures: { frame } });
        add({ position: [60, 64], size: 64, rotation: 90, render: { texture: 'frame' } });
        const particle = draw();
        view.visible = false;
        stage.addChild(new PIXI.Sprite({ texture: frame, anchor: 0.5, x: 60, y: 64, scale: 2, angle: 90 }));
        return [particle, draw()];
      }, rotate);
      expect(particle.find().count).toBe(48 * 32);
      expect(difference(particle, sprite)).toBe(0);
    });

    it('reads straight and premultiplied textures alike', async () => {
      const picture = await draw(({ setUp, PIXI }) => {
        const pixel = (bytes, alphaMode) =>
          new PIXI.Texture({
            source: new PIXI.BufferImageSource({
              resource: new Uint8Array(bytes),
              width: 1,
              height: 1,
              format: 'rgba8unorm',
              alphaMode,
            }),
          });
        const textures = {
          a: pixel([255, 0, 0, 128], 'no-premultiply-alpha'),
          b: pixel([128, 0, 0, 128], 'premultiplied-alpha'),
        };
        const { add, draw } = setUp({ textures, background: '#00f' });
        add({ position: [32, 64], render: { texture: 'a' } }, { position: [96, 64], render: { texture: 'b' } });
        return draw();
      });
      for (const x of [32, 96]) expectNear(picture.at(x, 64), [128, 0, 127]);
    });

    it('plays the cells of a sheet, through a list too long for one draw', async () => {
      const pictures = await draw(({ setUp, blocks }) => {
        const sheet = (i) =>
          blocks([0, 1].map((row) => [0, 1].map((column) => `rgb(${20 * i} ${200 * row} ${200 * column})`)));
        const textures = Object.fromEntries(Array.from({ length: 10 }, (_, i) => [`sheet${i}`, sheet(i)]));
        const { add, draw } = setUp({ textures });
        const modules = [{ type: 'textureSheet', columns: 2, rows: 2, fps: 1 }];
        add({ position: [64, 64], lifetime: 100, modules, render: { texture: Object.keys(textures) } });
        return [1.5, 1, 5, 30].map(draw);
      });
      expect(pictures.map((picture) => picture.at(64, 64))).toEqual([
        [0, 0, 200],
        [0, 200, 0],
        [20, 200, 200],
        [180, 0, 200],
      ]);
      for (const picture of pictures) expect(picture.find().count).toBe(256);
    });

    it('stretches along the velocity, with the right of the texture leading', async () => {
      const picture = await draw(({ setUp, blocks }) => {
        const { add, draw } = setUp({
          textures: {
            arrow: blocks([
              ['#00f', '#f00'],
              ['#00f', '#f00'],
            ]),
          },
        });
        add({
          position: [64, 64],
          size: 8,
          direction: [0, 1],
          speed: 400,
          render: { texture: 'arrow', mode: 'stretched', stretch: 0.1 },
        });
        return draw();
      });
      expectNear(boxOf(picture, RED), [64, 76, 8, 24], 0.5);
      expectNear(boxOf(picture, BLUE), [64, 52, 8, 24], 0.5);
    });

    it.each([
      ['depth', GREEN],
      ['oldest', RED],
      ['newest', BLUE],
    ])('sorts by %s', async (sort, expected) => {
      const picture = await draw(({ setUp }, sort) => {
        const { world, draw } = setUp();
        const [emitter] = world.add({
          emitters: [{ size: 16, lifetime: 9, render: { texture: 'white', sort } }],
        }).emitters;
        for (const [i, z] of [0, 5, -5].entries()) {
          emitter.emit(1, { position: [64, 64, z] });
          for (const [part, name] of ['colorR', 'colorG', 'colorB'].entries())
            emitter.particles[name][i] = +(part === i);
          world.step(0.1);
        }
        return draw();
      }, sort);
      expect(picture.at(64, 64)).toEqual(expected);
    });

    it("keeps an effect's emitters in order, also when a shared draw grows", async () => {
      const pictures = await draw(({ setUp }) => {
        const { add, draw } = setUp();
        const at = { position: [64, 64], capacity: 500 };
        const effect = add({ ...at, color: '#f00' }, { ...at, color: '#0f0', render: { blend: 'additive' } });
        const before = draw();
        effect.emitters[0].emit(400);
        return [before, draw()];
      });
      for (const picture of pictures) expect(picture.at(64, 64)).toEqual([255, 255, 0]);
    });

    it.each([true, false])('carries local-space particles and leaves the others (batching %s)', async (batching) => {
      const picture = await draw(({ setUp, blocks, PIXI }, batching) => {
        const textures = {
          quarters: blocks([
            ['#f00', '#0f0'],
            ['#00f', '#fff'],
          ]),
        };
        const { add, draw, view, stage } = setUp({ batching, textures });
        const ship = stage.addChild(new PIXI.Container({ x: 10, y: 10 }));
        view.attach(
          add({ color: '#ff0' }, { space: 'local', position: [10, 0], render: { texture: 'quarters', mode: 'flat' } }),
          ship,
        );
        draw();
        ship.updateTransform({ x: 64, y: 44, rotation: Math.PI / 2, scaleX: 2, scaleY: 2 });
        return draw(0);
      }, batching);
      expectNear(boxOf(picture, [255, 255, 0]), [10, 10, 16, 16], 0);
      expect(quarters(picture, 64, 64, 14)).toEqual([BLUE, RED, WHITE, GREEN]);
    });

    it.each([false, true])("takes its parents' transform, alpha and tint (render group %s)", async (isRenderGroup) => {
      const picture = await draw(({ setUp, PIXI }, isRenderGroup) => {
        const { add, draw, view, stage } = setUp();
        const parent = new PIXI.Container({
          x: 100,
          y: 20,
          angle: 90,
          scale: 2,
          alpha: 0.5,
          tint: '#ff8000',
          isRenderGroup,
        });
        stage.addChild(parent).addChild(view);
        view.x = 5;
        add({ position: [15, 30] });
        return draw();
      }, isRenderGroup);
      expectNear(boxOf(picture), [40, 60, 32, 32], 0);
      expectNear(picture.at(40, 60), [128, 64, 0]);
    });

    it('is cut by masks, and drawn in its place among its siblings', async () => {
      const [stencil, alpha, between] = await draw(({ setUp, PIXI }) => {
        const { add, draw, view, stage } = setUp();
        add({ position: [64, 64], size: 64, color: '#f00' });
        const square = (x, y, tint) =>
          new PIXI.Sprite({ texture: PIXI.Texture.WHITE, x, y, width: 64, height: 64, tint });
        const masked = [new PIXI.Graphics().rect(0, 0, 64, 128).fill('#fff'), square(64, 64)].map((mask) => {
          view.mask = stage.addChild(mask);
          const picture = draw();
          view.mask = null;
          mask.destroy();
          return picture;
        });
        stage.addChildAt(square(0, 0, '#00f'), 0);
        stage.addChild(square(64, 64, '#0f0'));
        return [...masked, draw()];
      });
      expectNear(boxOf(stencil), [48, 64, 32, 64], 0);
      expectNear(boxOf(alpha), [80, 80, 32, 32], 0);
      expect(quarters(between)).toEqual([RED, RED, RED, GREEN]);
    });

    it('goes whole through a filter as it moves, and into render textures', async () => {
      const [filtered, generated, cached] = await draw(({ setUp, PIXI }) => {
        const { add, draw, view, stage, renderer } = setUp();
        add({
          position: [20, 30],
          direction: [1, 0],
          speed: 60,
          color: '#f00',
          render: { mode: 'stretched', stretch: 0.5 },
        });
        const swap = new PIXI.ColorMatrixFilter();
        swap.toBGR();
        view.filters = [swap];
        draw();
        const filtered = draw(1);
        view.filters = null;
        const texture = renderer.generateTexture({ target: view, frame: new PIXI.Rectangle(0, 0, 128, 128) });
        const copy = stage.addChild(new PIXI.Sprite({ texture, y: 50 }));
        view.visible = false;
        const generated = draw(0);
        copy.destroy();
        view.visible = true;
        view.cacheAsTexture(true);
        return [filtered, generated, draw(0)];
      });
      expectNear(boxOf(filtered, BLUE), [80, 30, 46, 16], 0);
      expectNear(boxOf(generated, RED), [80, 80, 46, 16], 0);
      expectNear(boxOf(cached, RED), [80, 30, 46, 16], 0);
    });

    it('draws 1,000 small effects in one call', async () => {
      const { url, draws } = await page.run(({ setUp, gpu }) => {
        const { add, draw } = setUp();
        for (let i = 0; i < 1000; i++)
          add({ size: 2, space: 'local' }).setPosition(1 + 3 * (i % 40), 1 + 3 * Math.floor(i / 40), 0);
        return { url: draw(), draws: gpu.draws };
      });
      expect(draws).toEqual([1000]);
      expect(new Picture(url).find().count).toBe(4000);
    });

    it('uploads only the living, and draws nothing for none', async () => {
      const { bytes, draws } = await page.run(({ setUp, gpu }) => {
        const { add, draw } = setUp();
        const effect = add({ capacity: 100_000, size: 0, bursts: [{ count: 1000 }] });
        draw();
        draw();
        const bytes = Math.max(...gpu.uploads);
        effect.clear();
        draw();
        return { bytes, draws: gpu.draws };
      });
      expect(bytes).toBe(16 * 1000);
      expect(draws).toEqual([]);
    });

    it('follows edits, restoring and disposal', async () => {
      const pictures = await draw(({ setUp, blocks }) => {
        const { add, draw, world } = setUp({ textures: { green: blocks([['#0f0']]) } });
        const effect = add({ position: [64, 64] });
        const pictures = [draw()];
        const saved = world.snapshot();
        effect.emitters[0].set({ capacity: 10_000, render: { texture: 'green' } });
        pictures.push(draw());
        effect.dispose();
        pictures.push(draw());
        world.restore(saved);
        pictures.push(draw());
        return pictures;
      });
      expect(pictures.map((picture) => picture.at(64, 64))).toEqual([WHITE, GREEN, BLACK, WHITE]);
    });

    it('takes a texture that replaces another, and survives its destruction', async () => {
      const pictures = await draw(({ setUp, blocks }) => {
        const textures = { skin: blocks([['#f00']]) };
        const { add, draw } = setUp({ textures });
        add({ position: [64, 64], render: { texture: 'skin' } });
        const pictures = [draw()];
        textures.skin = blocks([['#0f0']]);
        pictures.push(draw());
        textures.skin.destroy();
        return [...pictures, draw()];
      });
      expect(pictures.map((picture) => picture.at(64, 64))).toEqual([RED, GREEN, BLACK]);
    });

    it('uploads from the shared memory of a threaded world', async () => {
      const { url, isShared } = await page.run(async ({ setUp, createThreadedWorld }) => {
        const { add, draw, world } = setUp({ world: await createThreadedWorld({ threads: 2 }) });
        const [emitter] = add({ position: [64, 64], capacity: 5001, color: '#f00' }).emitters;
        await draw();
        emitter.particles.colorG[0] = 1;
        const result = { url: await draw(), isShared: emitter.instances().color.buffer instanceof SharedArrayBuffer };
        world.dispose();
        return result;
      });
      expect(isShared).toBe(true);
      expectNear(boxOf(new Picture(url), [255, 255, 0]), [64, 64, 16, 16], 0);
    });

    it('loads a URL, and holds nothing once destroyed', async () => {
      const { urls, held } = await page.run(async ({ setUp, gpu, until }) => {
        const { add, draw, view } = setUp();
        const empty = draw();
        const held = [gpu.held()];
        add({ position: [64, 64], size: 32, render: { texture: '/top-red' } });
        await until(() => draw() !== empty);
        const urls = [draw()];
        held.push(gpu.held());
        view.destroy();
        view.dispose();
        add({ position: [64, 64] });
        return { urls: [...urls, draw()], held: [...held, gpu.held()] };
      });
      const [loaded, after] = urls.map((url) => new Picture(url));
      expectNear(quarters(loaded).flat(), [...RED, ...RED, 0, 128, 0, 0, 128, 0]);
      expect(after.find().count).toBe(0);
      expect(held[1].buffers).toBeGreaterThan(held[0].buffers);
      expect(held[2].buffers).toBe(held[0].buffers);
      expect(held[2].textures).toBe(held[1].textures - 1);
    });
  });

  describe('with either renderer', () => {
    beforeAll(() => start({ preference: 'webgl' }));

    it('keeps a flash at the muzzle of a turning, mirrored weapon', async () => {
      const pictures = await draw(({ setUp, PIXI, parseAttachments }) => {
        const { add, draw, view, stage } = setUp();
        view.updateTransform({ x: 30, y: -9, rotation: 1 });
        const player = stage.addChild(new PIXI.Container({ x: 64, y: 64 }));
        const gun = player.addChild(new PIXI.Container({ label: 'gun' }));
        const { attachments } = parseAttachments(
          '{ "attachments": { "muzzle": { "node": "gun", "offset": [40, -10], "rotation": [0, 0, 90] } } }',
        );
        const flash = view.attach(
          add({ bursts: [], size: 8, direction: [1, 0], speed: 10 }),
          player,
          attachments.muzzle,
        );
        return [
          [0, 1],
          [90, 1],
          [0, -1],
        ].map(([angle, facing]) => {
          gun.angle = angle;
          player.scale.x = facing;
          draw();
          flash.clear();
          flash.emitters[0].emit(1);
          return draw(1);
        });
      });
      expectNear(
        pictures.flatMap((picture) => boxOf(picture).slice(0, 2)),
        [104, 64, 64, 104, 24, 64],
        0.5,
      );
    });

    it('leaves an effect where it is once detached, or once its container is destroyed', async () => {
      const places = await page.run(({ setUp, PIXI }) => {
        const { add, draw, view, stage } = setUp();
        const nodes = [10, 20, 30].map((x) => stage.addChild(new PIXI.Container({ x })));
        const effects = nodes.map((node) => view.attach(add({}), node));
        view.detach(effects[0]);
        for (const node of nodes) node.x += 5;
        nodes[1].destroy();
        draw();
        return effects.map((effect) => effect.transform[12]);
      });
      expect(places).toEqual([10, 20, 35]);
    });

    it('sees what lands on the target of each render, and has no limit in a filter or a cache', async () => {
      const edges = await page.run(({ setUp, PIXI, placePlanes, Viewpoint }) => {
        const { stage, view, renderer } = setUp();
        const viewpoint = new Viewpoint();
        const edges = [];
        view.onRender = () => {
          placePlanes(viewpoint, renderer, view);
          edges.push([3, 7, 11, 15].map((at) => Math.round(viewpoint.planes[at])));
        };
        view.position.set(20, 8);
        view.scale.set(2);
        renderer.render(stage);
        const target = PIXI.RenderTexture.create({ width: 300, height: 40, resolution: 2 });
        renderer.render({ container: stage, target, transform: new PIXI.Matrix().translate(100, 0) });
        stage.filters = [new PIXI.AlphaFilter()];
        renderer.render(stage);
        stage.filters = null;
        view.cacheAsTexture(true);
        renderer.render(stage);
        return edges;
      });
      // From the view's origin to the left, right, top and bottom, in its own units.
      expect(edges).toEqual([
        [10, 54, 4, 60],
        [60, 90, 4, 16],
        [0, 0, 0, 0],
        [0, 0, 0, 0],
      ]);
    });

    it('keeps poses when the view is drawn alone', async () => {
      const x = await page.run(({ setUp, PIXI }) => {
        const { add, draw, view, stage, renderer } = setUp();
        stage.x = 50;
        const effect = view.attach(add({ space: 'local' }), stage.addChild(new PIXI.Container({ x: 20 })));
        draw();
        renderer.generateTexture(view).destroy(true);
        return effect.transform[12];
      });
      expect(x).toBe(20);
    });

    it('has bounds before it is drawn, which follow the particles and drive culling', async () => {
      const { boxes, culled } = await page.run(({ setUp, PIXI }) => {
        const { add, world, view, stage, renderer } = setUp();
        view.cullable = true;
        add({ position: [40, 50], size: 10 * Math.SQRT2, direction: [1, 0], speed: 100 });
        const culled = [];
        const boxes = [1e-6, 1].map((dt) => {
          world.step(dt);
          const { minX, minY, maxX, maxY } = view.getLocalBounds();
          PIXI.Culler.shared.cull(stage, renderer.screen, false);
          culled.push(view.culled);
          return [minX, minY, maxX, maxY];
        });
        return { boxes, culled };
      });
      expectNear(boxes.flat(), [30, 40, 50, 60, 130, 40, 150, 60], 0.01);
      expect(culled).toEqual([false, true]);
    });

    it('finds atlas frames and aliases in Assets, and leaves them there', async () => {
      const { url, destroyed } = await page.run(async ({ setUp, blocks, PIXI, until }) => {
        const frames = { 'leaf.png': { frame: { x: 8, y: 0, w: 8, h: 8 } } };
        const sheet = new PIXI.Spritesheet(blocks([['#f00', '#0f0']]), { frames, meta: { scale: 1 } });
        await sheet.parse();
        PIXI.Assets.cache.set('atlas', sheet);
        PIXI.Assets.add({ alias: 'sky', src: blocks([['#00f']]).source.resource.toDataURL() });
        const { add, draw, view } = setUp();
        add(
          { position: [32, 64], render: { texture: 'leaf.png' } },
          { position: [96, 64], render: { texture: 'sky' } },
        );
        const first = draw();
        await until(() => draw() !== first);
        const url = draw();
        view.destroy(true);
        return { url, destroyed: ['leaf.png', 'sky'].map((name) => PIXI.Assets.get(name).destroyed) };
      });
      expect([32, 96].map((x) => new Picture(url).at(x, 64))).toEqual([GREEN, BLUE]);
      expect(destroyed).toEqual([false, false]);
    });

    it('warns of a texture that will not load, and draws a disc', async () => {
      const { url, codes } = await page.run(async ({ setUp, until }) => {
        const codes = [];
        const { add, draw } = setUp({ onWarning: ({ code }) => codes.push(code) });
        add({ position: [64.5, 64.5], size: 40, color: '#f00', render: { texture: 'data:,nothing' } });
        draw();
        await until(() => codes.length);
        return { url: draw(), codes };
      });
      expect(codes).toEqual(['missing-texture']);
      expectNear(new Picture(url).at(74, 64), [255 * 0.75 ** 2, 0, 0]);
    });

    it('refuses bad arguments', async () => {
      const refusals = await page.run(({ setUp, ParticleView, refusal }) => {
        const { add, draw, world, view, stage } = setUp({ textures: { bad: 'bad.png' } });
        const effect = add({ render: { texture: 'bad' } });
        return [
          () => new ParticleView({}),
          () => new ParticleView(world, { texture: {} }),
          () => view.attach(effect, {}),
          () => view.attach(effect, stage, { node: 'nose' }),
          draw,
          () => view.destroy() ?? view.attach(effect, stage),
        ].map(refusal);
      });
      expect(refusals).toEqual([
        'MotesError invalid-argument world',
        'MotesError unknown-key options.texture',
        'MotesError invalid-argument container',
        'MotesError invalid-argument options.node',
        'MotesError invalid-argument options.textures.bad',
        'MotesError disposed',
      ]);
    });

    it.each([2, 1])('draws the same after a lost WebGL %i context', async (preferWebGLVersion) => {
      await start({ preference: 'webgl', preferWebGLVersion });
      const [before, after] = await draw(async ({ setUp, blocks, loseContext }) => {
        const { add, draw, renderer } = setUp({ textures: { green: blocks([['#0f0']]) } });
        add({ position: [64, 64], render: { texture: 'green' } });
        const before = draw();
        await loseContext(renderer.gl);
        return [before, draw()];
      });
      expectNear(boxOf(after, GREEN), [64, 64, 16, 16], 0);
      expect(difference(before, after)).toBe(0);
    });

    it('draws the same after a lost WebGPU device', async () => {
      await start({ preference: 'webgpu' });
      const [before, after] = await draw(async ({ setUp, blocks, until }) => {
        const { add, draw, renderer } = setUp({ textures: { green: blocks([['#0f0']]) } });
        add({ position: [64, 64], render: { texture: 'green' } });
        const before = draw();
        const { device } = renderer.gpu;
        device.destroy();
        await until(() => renderer.gpu.device !== device);
        return [before, draw()];
      });
      expectNear(boxOf(after, GREEN), [64, 64, 16, 16], 0);
      expect(difference(before, after)).toBe(0);
    });

    it('refuses the canvas renderer', async () => {
      await start({ preference: 'canvas' });
      const refused = await page.run(({ setUp, refusal }) => refusal(setUp().draw));
      expect(refused).toBe('MotesError unsupported-engine');
    });
  });
});
