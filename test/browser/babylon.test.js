import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { ENGINE_PAGE } from './engine-page.js';
import { BLACK, BLUE, boxOf, difference, expectNear, GREEN, quarters, RED, WHITE } from './pixels.js';
import { describeInBrowser, openPage, Picture } from './support.js';

describeInBrowser('motes/babylon', () => {
  let page;
  const draw = async (code, argument) => [await page.run(code, argument)].flat().map((url) => new Picture(url));
  const start = async (kind) => expect(await page.run(({ start }, kind) => start(kind), kind)).toBe(kind);
  const middles = (pictures) => pictures.map((picture) => picture.at(64, 64));
  beforeAll(async () => {
    page = await openPage(new URL('babylon-page.js', import.meta.url), ENGINE_PAGE);
  });
  afterAll(() => page?.close());
  afterEach(() =>
    expect([...new Set(page.problems.splice(0))].filter((problem) => !/context.(lost|succ)/i.test(problem))).toEqual(
      [],
    ),
  );

  describe.each(['WebGL2', 'WebGPU'])('%s', (kind) => {
    beforeAll(() => start(kind));

    describe.each([false, true])('right-handed %s', (rightHanded) => {
      it('draws a soft disc of the colour, where the camera says', async () => {
        const [picture] = await draw(({ setUp, dot }, rightHanded) => {
          const { world, draw, near } = setUp({ rightHanded });
          world.add({ emitters: [dot({ position: [24.5 / 16, 15.5 / 16, 4 * near], size: 2.5, color: '#f00' })] });
          return draw();
        }, rightHanded);
        expectNear(boxOf(picture).slice(0, 2), [88.5, 48.5], 0.1);
        expectNear(picture.at(88, 48), RED);
        expectNear(picture.at(98, 48), [255 * 0.75 ** 2, 0, 0]);
      });

      it('never mirrors a billboard, a flat sprite or a streak', async () => {
        const [billboard, turned, streak, flat, flatTurned] = await draw(async ({ setUp, Vector3 }, rightHanded) => {
          const { add, draw, camera, near } = setUp({ rightHanded });
          const show = async (mode, settings) => {
            const effect = add({ size: 4, ...settings, render: { texture: 'quarters', mode, stretch: 0.5 } });
            const picture = await draw();
            effect.dispose();
            return picture;
          };
          const pictures = [
            await show('billboard'),
            await show('billboard', { rotation: 90 }),
            await show('stretched', { speed: 8 }),
          ];
          camera.position.set(0, 8, 0.01 * near);
          camera.setTarget(Vector3.Zero());
          // From +X towards whichever way along Z is up the screen.
          return [...pictures, await show('flat'), await show('flat', { rotation: -90 * near })];
        }, rightHanded);
        for (const picture of [billboard, flat]) expect(quarters(picture)).toEqual([RED, GREEN, BLUE, WHITE]);
        for (const picture of [turned, streak, flatTurned])
          expect(quarters(picture)).toEqual([GREEN, WHITE, RED, BLUE]);
        expectNear(boxOf(streak), [64, 64, 32, 64], 0.1);
      });

      it('sorts far to near, for each camera, and among transparent meshes', async () => {
        const [split, ortho, glass] = await draw(async ({ setUp, FreeCamera, Vector3 }, rightHanded) => {
          const { add, draw, camera, scene, near, wall } = setUp({ rightHanded });
          const [emitter] = add({ bursts: [], render: { sort: 'depth' } }).emitters;
          for (const [i, z] of [0, near, -near].entries()) {
            emitter.emit(1, { position: [0, 0, z] });
            for (const [part, name] of ['colorR', 'colorG', 'colorB'].entries())
              emitter.particles[name][i] = +(part === i);
          }
          const behind = new FreeCamera('behind', camera.position.negate());
          behind.setTarget(Vector3.Zero());
          camera.viewport.width = 0.5;
          behind.viewport = Object.assign(camera.viewport.clone(), { x: 0.5 });
          scene.activeCameras = [camera, behind];
          const pictures = [await draw()];
          scene.activeCameras = [camera];
          camera.viewport.width = 1;
          Object.assign(camera, { mode: 1, orthoLeft: -8, orthoRight: 8, orthoTop: 8, orthoBottom: -8 });
          pictures.push(await draw());
          wall('#ff0000', [0, 0, 3 * near], 4, 0.5);
          wall('#0000ff', [0, 0, -3 * near], 4, 0.5);
          return [...pictures, await draw()];
        }, rightHanded);
        expect([split.at(32, 64), split.at(96, 64)]).toEqual([GREEN, BLUE]);
        expectNear(boxOf(ortho, GREEN), [64, 64, 16, 16], 0);
        expectNear(glass.at(64, 64), [128, 128, 0]);
      });
    });

    it('blends half-clear red in each of the four ways', async () => {
      const [picture] = await draw(({ setUp }) => {
        const { add, draw } = setUp({ background: '#4080c0' });
        for (const [i, blend] of ['alpha', 'additive', 'multiply', 'screen'].entries())
          add({ position: [4 * i - 6, 0], color: '#ff000080', render: { blend } });
        return draw();
      });
      expectNear(
        [16, 48, 80, 112].flatMap((x) => picture.at(x, 64)),
        [160, 64, 96, 192, 128, 192, 64, 64, 96, 160, 128, 192],
      );
    });

    it('plays the cells of a sheet, through a list too long for one draw', async () => {
      const pictures = await draw(async ({ setUp, blocks }) => {
        const sheet = (i) => blocks(['00', 'c8'].map((row) => ['00', 'c8'].map((column) => `#${i}0${row}${column}`)));
        const textures = Object.fromEntries(Array.from({ length: 10 }, (_, i) => [`sheet${i}`, sheet(i)]));
        const { add, draw } = setUp({ textures });
        const modules = [{ type: 'textureSheet', columns: 2, rows: 2, fps: 1 }];
        add({ lifetime: 100, modules, render: { texture: Object.keys(textures) } });
        return [await draw(1.5), await draw(1), await draw(5), await draw(30)];
      });
      expect(middles(pictures)).toEqual([
        [0, 0, 200],
        [0, 200, 0],
        [16, 200, 200],
        [144, 0, 200],
      ]);
    });

    it.each([true, false])('carries local-space particles and leaves the others (batching %s)', async (batching) => {
      const [picture] = await draw(async ({ setUp, TransformNode, dot }, batching) => {
        const { world, draw, drawOnce, view } = setUp({ batching });
        view.position.set(1, 2, 3);
        view.rotation.y = 1;
        const ship = new TransformNode('ship');
        ship.position.set(-6, 6, 0);
        const emitters = [
          dot({ size: 2, color: '#ff0', render: { texture: 'white' } }),
          dot({ size: 2, space: 'local', position: [1, 0], render: { texture: 'quarters', mode: 'flat' } }),
        ];
        view.attach(world.add({ dimensions: 2, emitters }), ship);
        await draw();
        ship.position.set(0, -2, 0);
        ship.rotation.z = Math.PI / 2;
        ship.scaling.setAll(2);
        return drawOnce(0);
      }, batching);
      expectNear(boxOf(picture, [255, 255, 0]), [16, 16, 16, 16], 0);
      expect(quarters(picture, 64, 64, 14)).toEqual([GREEN, WHITE, RED, BLUE]);
    });

    it('is hidden by depth, and obeys rendering groups, layers and visibility', async () => {
      const pictures = await draw(async ({ setUp }) => {
        const { add, draw, view, wall } = setUp();
        add({ color: '#f00' });
        wall('#0000ff', [0, 0, -1]);
        const pictures = [await draw()];
        for (const change of [
          { renderingGroupId: 1 },
          { layerMask: 0x10000000 },
          { layerMask: 1, isVisible: false },
          { isVisible: true },
        ]) {
          Object.assign(view, change);
          pictures.push(await draw());
        }
        view.setEnabled(false);
        return [...pictures, await draw()];
      });
      expect(middles(pictures)).toEqual([BLUE, RED, BLUE, BLUE, RED, BLUE]);
    });

    it('takes on the colour of fog, but added light fades in it', async () => {
      const [foggy, clear] = await draw(async ({ setUp, Scene, Color3 }) => {
        const { add, draw, view, scene } = setUp();
        Object.assign(scene, { fogMode: Scene.FOGMODE_LINEAR, fogStart: 0, fogEnd: 20, fogColor: Color3.Blue() });
        add({ position: [-6, 0], color: '#f00' }, { position: [6, 0], color: '#f00', render: { blend: 'additive' } });
        const foggy = await draw();
        view.applyFog = false;
        return [foggy, await draw()];
      });
      expectNear([...foggy.at(16, 64), ...foggy.at(112, 64)], [127, 0, 127, 127, 0, 0], 3);
      expect([clear.at(16, 64), clear.at(112, 64)]).toEqual([RED, RED]);
    });

    it('matches an unlit mesh of its colour, under image processing in materials or as a post-process', async () => {
      const pictures = await draw(async ({ setUp, ImageProcessingPostProcess }) => {
        const { add, draw, scene, camera, wall } = setUp();
        add({ position: [-2, 0], color: '#c08040' });
        wall('#c08040', [2, 0, 0]);
        const pictures = [await draw()];
        Object.assign(scene.imageProcessingConfiguration, {
          exposure: 1.8,
          contrast: 1.3,
          toneMappingEnabled: true,
          toneMappingType: 1,
        });
        pictures.push(await draw());
        new ImageProcessingPostProcess('grade', 1, camera);
        return [...pictures, await draw()];
      });
      for (const picture of pictures) expectNear(picture.at(48, 64), picture.at(80, 64));
      expect(pictures[0].at(48, 64)).toEqual([192, 128, 64]);
      for (const picture of pictures.slice(1)) expect(picture.at(48, 64)[0]).toBeGreaterThan(200);
    });

    it("honours a texture's colour space and transform", async () => {
      const [picture] = await draw(({ setUp, blocks }) => {
        const linear = Object.assign(blocks([['#ff0000', '#404040']]), {
          gammaSpace: false,
          uScale: 0.5,
          uOffset: 0.5,
        });
        const { add, draw } = setUp({ textures: { linear } });
        add({ render: { texture: 'linear' } });
        return draw();
      });
      expectNear(quarters(picture).flat(), Array(12).fill(255 * (64 / 255) ** (1 / 2.2)));
    });

    it('is cut by clip planes, and meets meshes in logarithmic depth', async () => {
      const [picture] = await draw(({ setUp, Plane }) => {
        const { add, draw, scene, view, wall } = setUp();
        scene.clipPlane = new Plane(1, 0, 0, -1);
        view.useLogarithmicDepth = true;
        wall('#0000ff', [0, 0, 1], 16).material.useLogarithmicDepth = true;
        wall('#00ff00', [0, 4, -1], 8).material.useLogarithmicDepth = true;
        add({ size: 4, color: '#f00' });
        return draw();
      });
      expectNear(boxOf(picture, RED), [60, 72, 24, 16], 0);
    });

    it('draws 1,000 small effects in one call', async () => {
      const { url, draws } = await page.run(async ({ setUp, gpu }) => {
        const { add, draw } = setUp();
        for (let i = 0; i < 1000; i++)
          add({ size: 0.25, space: 'local' }).setPosition(
            (3 * (i % 40) - 60) / 8,
            (3 * Math.floor(i / 40) - 60) / 8,
            0,
          );
        return { url: await draw(), draws: gpu.draws };
      });
      expect(draws).toEqual([1000]);
      expect(new Picture(url).find().count).toBe(4000);
    });

    it('uploads only the living, and draws nothing for none', async () => {
      const { bytes, draws } = await page.run(async ({ setUp, gpu }) => {
        const { add, draw } = setUp();
        const effect = add({ capacity: 100_000, size: 0, bursts: [{ count: 1000 }] });
        await draw();
        const bytes = Math.max(...gpu.uploads);
        effect.clear();
        await draw();
        return { bytes, draws: gpu.draws };
      });
      expect(bytes).toBe(16 * 1000);
      expect(draws).toEqual([]);
    });

    it('follows edits, restoring and disposal, with no frame missed', async () => {
      const pictures = await draw(async ({ setUp, blocks }) => {
        const { add, draw, drawOnce, world } = setUp({ textures: { green: blocks([['#00ff00']]) } });
        const effect = add({});
        const pictures = [await draw()];
        const saved = world.snapshot();
        effect.emitters[0].set({ capacity: 10_000, render: { texture: 'green' } });
        pictures.push(drawOnce());
        effect.dispose();
        pictures.push(await draw());
        world.restore(saved);
        return [...pictures, drawOnce()];
      });
      expect(middles(pictures)).toEqual([WHITE, GREEN, BLACK, WHITE]);
    });

    it('takes a texture that replaces another', async () => {
      const pictures = await draw(async ({ setUp, blocks }) => {
        const textures = { skin: blocks([['#ff0000']]) };
        const { add, draw, drawOnce } = setUp({ textures });
        add({ render: { texture: 'skin' } });
        const pictures = [await draw()];
        textures.skin.dispose();
        pictures.push(drawOnce());
        textures.skin = blocks([['#00ff00']]);
        return [...pictures, drawOnce()];
      });
      expect(middles(pictures)).toEqual([RED, BLACK, GREEN]);
    });

    it('uploads from the shared memory of a threaded world', async () => {
      const { url, isShared } = await page.run(async ({ setUp, createThreadedWorld }) => {
        const { add, draw, world } = setUp({ world: await createThreadedWorld({ threads: 2 }) });
        const [emitter] = add({ capacity: 5001, color: '#f00' }).emitters;
        await draw();
        emitter.particles.colorG[0] = 1;
        const result = { url: await draw(), isShared: emitter.instances().color.buffer instanceof SharedArrayBuffer };
        world.dispose();
        return result;
      });
      expect(isShared).toBe(true);
      expectNear(boxOf(new Picture(url), [255, 255, 0]), [64, 64, 16, 16], 0);
    });

    it('loads a URL, and holds nothing once disposed of', async () => {
      const { urls, held } = await page.run(async ({ setUp, gpu }) => {
        const { add, draw, view, scene } = setUp();
        const count = () => ({
          ...gpu.held(),
          inScene: [scene.meshes, scene.materials, scene.textures, scene.geometries].flat().length,
        });
        await draw();
        const held = [count()];
        add({ size: 4, space: 'local', render: { texture: '/top-red' } });
        const urls = [await draw()];
        held.push(count());
        view.dispose();
        view.dispose();
        add({});
        return { urls: [...urls, await draw()], held: [...held, count()] };
      });
      const [loaded, after] = urls.map((url) => new Picture(url));
      expectNear(quarters(loaded).flat(), [...RED, ...RED, 0, 128, 0, 0, 128, 0]);
      expect(after.find().count).toBe(0);
      expect(held[1].buffers).toBeGreaterThan(held[0].buffers);
      expect(held[2]).toEqual(held[0]);
    });

    it('warns of a texture that will not load, and draws a disc', async () => {
      const { url, codes } = await page.run(async ({ setUp, until }) => {
        const codes = [];
        const { add, draw } = setUp({ onWarning: ({ code }) => codes.push(code) });
        add({ position: [1 / 16, -1 / 16], size: 5, color: '#f00', render: { texture: 'data:,nothing' } });
        await draw();
        await until(() => codes.length);
        return { url: await draw(), codes };
      });
      expect(codes).toEqual(['missing-texture']);
      expectNear(new Picture(url).at(74, 64), [255 * 0.75 ** 2, 0, 0], 3);
    });
  });

  describe('with either engine', () => {
    beforeAll(() => start('WebGL2'));

    it('keeps a flash at the muzzle of a turning weapon, under a mirrored root as glTF has', async () => {
      const pictures = await draw(async ({ setUp, TransformNode, parseAttachments }) => {
        const { add, draw, view } = setUp();
        const root = new TransformNode('__root__');
        root.rotation.y = Math.PI;
        root.scaling.z = -1;
        const gun = Object.assign(new TransformNode('gun'), { parent: root });
        const { attachments } = parseAttachments(
          '{ "attachments": { "muzzle": { "node": "gun", "offset": [5, 1], "rotation": [0, 0, -90] } } }',
        );
        const flash = view.attach(add({ bursts: [], size: 1, direction: [1, 0], speed: 1 }), root, attachments.muzzle);
        const fire = async (angle) => {
          gun.rotation.z = angle;
          await draw();
          flash.clear();
          flash.emitters[0].emit(1);
          return draw(1);
        };
        return [await fire(0), await fire(Math.PI / 2)];
      });
      expectNear(
        pictures.flatMap((picture) => boxOf(picture).slice(0, 2)),
        [24, 64, 64, 24],
        0.5,
      );
    });

    it('follows bones and cameras, until detached or disposed of', async () => {
      const places = await page.run(({ setUp, Skeleton, Bone, Matrix, Vector3 }) => {
        const { add, world, view, wall, scene, camera } = setUp();
        const [body, dropped, doomed] = [1, 2, 3].map((x) => wall('#ffffff', [x, 0, 0]));
        body.skeleton = new Skeleton('', '', scene);
        const arm = new Bone('arm', body.skeleton);
        const hand = new Bone('hand', body.skeleton, arm, Matrix.Translation(2, 0, 0));
        const effects = [[hand], [body, { node: 'hand' }], [camera, { offset: [0, 0, 1] }], [dropped], [doomed]].map(
          (where) => view.attach(add({}), ...where),
        );
        view.detach(effects[3]);
        arm.rotation = new Vector3(0, 0, Math.PI / 2);
        camera.position.y = dropped.position.y = doomed.position.y = 5;
        doomed.dispose();
        world.step(0.1);
        return effects.flatMap((effect) => effect.transform.slice(12, 15));
      });
      expectNear(places, [1, 2, 0, 1, 2, 0, 0, 5, -7, 2, 0, 0, 3, 0, 0], 0.01);
    });

    it('is not culled when its view and its effect are out of sight', async () => {
      const pictures = await draw(({ setUp }) => {
        const { add, draw, view } = setUp();
        view.position.x = 500;
        add({ position: [-500, 0, 0] });
        return draw();
      });
      expect(middles(pictures)).toEqual([WHITE]);
    });

    it.each(['frozen', 'aggressive', 'cleared', 'glowing'])('keeps up in a scene that is %s', async (state) => {
      const pictures = await draw(async ({ setUp, GlowLayer }, state) => {
        const { add, draw, scene, wall } = setUp();
        wall('#000000', [0, 0, 1]);
        if (state === 'aggressive') Object.assign(scene, { performancePriority: 2 }).autoClear = true;
        if (state === 'glowing') new GlowLayer('glow', scene);
        const first = add({ color: '#f00' });
        const pictures = [await draw()];
        if (state === 'frozen') await new Promise((resolve) => scene.freezeActiveMeshes(true, resolve));
        if (state === 'cleared') for (const mesh of [...scene.meshes]) mesh.dispose(false, true);
        const second = add({ color: '#0f0', render: { blend: 'additive' } });
        pictures.push(await draw());
        first.clear();
        pictures.push(await draw());
        second.dispose();
        first.restart();
        return [...pictures, await draw()];
      }, state);
      expect(middles(pictures)).toEqual([RED, [255, 255, 0], GREEN, RED]);
    });

    it("shows in a mirror, and in the scene's render targets with no lag", async () => {
      const { url, pixel } = await page.run(async ({ setUp, MirrorTexture, RenderTargetTexture, Plane }) => {
        const { add, draw, drawOnce, scene, wall } = setUp();
        const glass = wall('#000000', [0, 0, 4], 40);
        const mirror = Object.assign(new MirrorTexture('mirror', 128, scene), { mirrorPlane: new Plane(0, 0, 1, -4) });
        mirror.renderListPredicate = (mesh) => mesh !== glass;
        glass.material.reflectionTexture = mirror;
        const target = new RenderTargetTexture('target', 128, scene);
        target.renderListPredicate = mirror.renderListPredicate;
        scene.customRenderTargets.push(target);
        add({ position: [4, 0, 0], color: '#f00', speed: 0 });
        add({ position: [0, -6, 0], color: '#0f0', speed: 6 });
        await draw();
        const url = await draw();
        drawOnce(1);
        return { url, pixel: [...(await target.readPixels(0, 0, null, true, false, 64, 64, 1, 1))] };
      });
      const picture = new Picture(url);
      expect([96, 86, 80].map((x) => picture.at(x, 64))).toEqual([RED, BLACK, RED]);
      expect(pixel.slice(0, 3)).toEqual(GREEN);
    });

    it('is drawn by a frame graph', async () => {
      const pictures = await draw(
        async ({ setUp, FrameGraph, FrameGraphClearTextureTask, FrameGraphObjectRendererTask }) => {
          const { add, draw, scene, camera } = setUp();
          const graph = new FrameGraph(scene);
          const clear = Object.assign(new FrameGraphClearTextureTask('clear', graph), {
            targetTexture: 0,
            color: scene.clearColor,
          });
          const objects = new FrameGraphObjectRendererTask('objects', graph, scene);
          Object.assign(objects, {
            targetTexture: clear.outputTexture,
            camera,
            objectList: { meshes: scene.meshes, particleSystems: [] },
          });
          graph.addTask(clear);
          graph.addTask(objects);
          await graph.buildAsync();
          scene.frameGraph = graph;
          add({ color: '#f00' });
          return draw();
        },
      );
      expectNear(boxOf(pictures[0], RED), [64, 64, 16, 16], 0);
    });

    it('is drawn over order-independent transparency', async () => {
      const pictures = await draw(async ({ setUp }) => {
        const { add, draw, scene, wall } = setUp();
        scene.useOrderIndependentTransparency = true;
        wall('#0000ff', [0, 0, 1], 4, 0.5);
        add({ color: '#ff000080' });
        await draw();
        return draw();
      });
      expectNear(pictures[0].at(64, 64), [128, 0, 64], 3);
    });

    it('is drawn and clipped in place when the origin floats', async () => {
      const [picture] = await draw(({ setUp, Plane }) => {
        const { add, draw, scene, camera, view } = setUp({ sceneOptions: { useFloatingOrigin: true } });
        camera.position.x = view.position.x = 1000;
        scene.clipPlane = new Plane(1, 0, 0, -1000);
        add({});
        return draw();
      });
      expectNear(boxOf(picture), [60, 64, 8, 16], 0);
    });

    it('can be cloned, and joins the last scene by default', async () => {
      const [picture] = await draw(({ setUp, ParticleView, blocks }) => {
        const { add, draw, view, world } = setUp();
        add({ color: '#ff0' });
        view.position.y = 4;
        view.clone('twin').position.x = 4;
        new ParticleView(world, { textures: { white: blocks([['#00ffff']]) } });
        return draw();
      });
      expect([picture.at(64, 32), picture.at(96, 32), picture.at(64, 64)]).toEqual([
        [255, 255, 0],
        [255, 255, 0],
        GREEN,
      ]);
    });

    it('refuses bad arguments', async () => {
      const refusals = await page.run(({ setUp, ParticleView, refusal, Bone, Skeleton }) => {
        const { add, drawOnce, world, view, camera, scene } = setUp({ textures: { bad: 'bad.png' } });
        const effect = add({ render: { texture: 'bad' } });
        return [
          () => new ParticleView(scene),
          () => new ParticleView(world, camera, {}),
          () => new ParticleView(world, scene, { texture: {} }),
          () => view.attach(effect, {}),
          () => view.attach(effect, new Bone('loose', new Skeleton('', '', scene))),
          () => view.attach(effect, camera, { node: 'nose' }),
          drawOnce,
          () => view.dispose() ?? view.attach(effect, camera),
        ].map(refusal);
      });
      expect(refusals).toEqual([
        'MotesError invalid-argument world',
        'MotesError invalid-argument scene',
        'MotesError unknown-key options.texture',
        'MotesError invalid-argument node',
        'MotesError invalid-argument node',
        'MotesError invalid-argument options.node',
        'MotesError invalid-argument options.textures.bad',
        'MotesError disposed',
      ]);
    });

    it.each(['WebGL2', 'WebGL1'])('draws on after a lost %s context', async (kind) => {
      await start(kind);
      const [before, after, moved] = await draw(async ({ setUp, loseContext }) => {
        const { add, draw, engine } = setUp();
        add({ space: 'local', speed: 4, render: { texture: '/top-red' } });
        const before = await draw();
        const restored = new Promise((resolve) => engine.onContextRestoredObservable.addOnce(resolve));
        await Promise.all([loseContext(engine._gl), restored]);
        return [before, await draw(), await draw(1)];
      });
      expect(difference(before, after)).toBe(0);
      expectNear(boxOf(moved), [64, 32, 16, 16], 0);
    });
  });

  describe('with WebGPU alone', () => {
    beforeAll(() => start('WebGPU'));

    it('draws each count when commands are recorded in bundles', async () => {
      const pictures = await draw(async ({ setUp }) => {
        const { add, draw, drawOnce, engine } = setUp();
        engine.compatibilityMode = false;
        const [emitter] = add({ capacity: 2 }).emitters;
        const pictures = [await draw(), drawOnce()];
        emitter.emit(1, { position: [4, 0, 0] });
        pictures.push(drawOnce());
        engine.compatibilityMode = true;
        return pictures;
      });
      expect(pictures.map((picture) => picture.find().count)).toEqual([256, 256, 512]);
    });

    it('draws on after a lost device', async () => {
      const [picture] = await draw(async ({ setUp }) => {
        const { add, draw, engine } = setUp();
        add({ speed: 4, render: { texture: '/top-red' } });
        await draw();
        const restored = new Promise((resolve) => engine.onContextRestoredObservable.addOnce(resolve));
        engine._device.destroy();
        await restored;
        return draw(1);
      });
      expectNear(boxOf(picture), [64, 32, 16, 16], 0);
    });
  });
});
