// Expected places come from the stage: (x, y) in the world is at (64 + 16x, 64 − 16y) in the picture.

import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { ENGINE_PAGE } from './engine-page.js';
import { BLACK, BLUE, boxOf, expectNear, GREEN, quarters, RED, WHITE } from './pixels.js';
import { describeInBrowser, makePng, openPage, Picture } from './support.js';

const RIFLE = readFileSync(new URL('../engines/fixtures/rifle.attachments.v1.json', import.meta.url), 'utf8');
const toLinear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
const toSrgb = (c) => (c <= 0.0031308 ? c * 12.92 : 1.055 * c ** (1 / 2.4) - 0.055);

describeInBrowser('three.js', () => {
  let tab;
  beforeAll(async () => {
    const halves = makePng(16, 16, (_, y) => (y < 8 ? [200, 100, 50, 255] : [0, 0, 255, 255]));
    const files = { ...ENGINE_PAGE.files, '/halves.png': halves };
    tab = await openPage(new URL('three-page.js', import.meta.url), { ...ENGINE_PAGE, files });
  });
  afterAll(() => tab?.close());
  afterEach(() => expect(tab.problems.splice(0)).toEqual([]));

  describe.each(['WebGLRenderer', 'WebGPURenderer on WebGL 2', 'WebGPU'])('%s', (kind) => {
    /** Runs `code(stage, helpers, argument)` in the page. Pictures in the list that it returns are decoded. */
    async function onStage(code, argument, viewOptions) {
      const results = await tab.run(
        `async (helpers, [kind, argument, options]) => (${code})(await helpers.setStage(kind, options), helpers, argument)`,
        [kind, argument, viewOptions],
      );
      return results.map((result) => (result?.startsWith?.('data:') ? new Picture(result) : result));
    }
    /** As three.js's own materials do, WebGLRenderer blends on the canvas in sRGB, and WebGPURenderer in linear light. */
    const [decode, encode] = kind === 'WebGLRenderer' ? [(c) => c, (c) => c] : [toLinear, toSrgb];
    /** A small emitter is packed with others, and a large one is drawn from its own arrays. */
    const CAPACITIES = [64, 10_000];

    it.each(CAPACITIES)('draws a red particle red, where the camera says (capacity %i)', async (capacity) => {
      const [picture] = await onStage((stage, { THREE }, capacity) => {
        stage.camera = new THREE.PerspectiveCamera(90, 1).translateZ(10);
        stage.add({ color: '#ff0000', capacity, size: 2 }, [[2, 1, 2]]);
        return [stage.draw()];
      }, capacity);
      // 8 units away at 90°, a unit is 8 pixels.
      expectNear(boxOf(picture), [80, 56, 16, 16]);
      expect(picture.at(80, 56)).toEqual(RED);
    });

    it('draws a soft disc with no texture, and keeps sRGB colours', async () => {
      const [disc, square] = await onStage((stage) => {
        const effect = stage.add({ size: 6, color: '#00ff00', render: { texture: undefined } });
        const disc = stage.draw();
        effect.dispose();
        stage.add({ color: '#804020' });
        return [disc, stage.draw()];
      });
      expectNear(disc.at(64, 64), GREEN);
      expectNear(disc.at(88, 64), [0, 255 * encode((1 - (24.5 / 48) ** 2) ** 2), 0], 2);
      expect(disc.at(64 + 40, 64 + 40)).toEqual(BLACK);
      expectNear(square.at(64, 64), [128, 64, 32]);
    });

    it('blends in all four ways', async () => {
      const [picture] = await onStage((stage, { THREE }) => {
        stage.scene.background = new THREE.Color('#6080a0');
        for (const [i, blend] of ['alpha', 'additive', 'multiply', 'screen'].entries())
          stage.add({ color: '#c0804099', render: { blend } }, [[2 * i - 3, 0, 0]]);
        return [stage.draw()];
      });
      const formulas = [
        (s, d) => 0.6 * s + 0.4 * d,
        (s, d) => 0.6 * s + d,
        (s, d) => d * (0.6 * s + 0.4),
        (s, d) => 1 - (1 - 0.6 * s) * (1 - d),
      ];
      const [source, behind] = [
        [192, 128, 64],
        [96, 128, 160],
      ].map((color) => color.map((c) => decode(c / 255)));
      for (const [i, formula] of formulas.entries())
        expectNear(
          picture.at(16 + 32 * i, 64),
          source.map((s, c) => 255 * encode(formula(s, behind[c]))),
          2,
        );
    });

    it('shows a texture upright, and turns it from +X towards +Y', async () => {
      const [upright, turned] = await onStage((stage) =>
        [0, 90].map((rotation) => {
          stage.world.effects[0]?.dispose();
          stage.add({ size: 2, rotation, render: { texture: 'quarters' } });
          return stage.draw();
        }),
      );
      expect(quarters(upright)).toEqual([RED, GREEN, BLUE, WHITE]);
      expect(quarters(turned)).toEqual([GREEN, WHITE, RED, BLUE]);
    });

    it('plays the cells of a sheet, through a list of more textures than one draw holds', async () => {
      const pictures = await onStage((stage, { paint }) => {
        const cell = (frame) => `rgb(${6 * frame}, 255, 0)`;
        const names = Array.from({ length: 10 }, (_, i) => `sheet${i}`);
        for (const [i, name] of names.entries())
          stage.textures[name] = paint([0, 2].map((row) => [cell(4 * i + row), cell(4 * i + row + 1)]));
        const modules = [{ type: 'textureSheet', columns: 2, rows: 2 }];
        const [emitter] = stage.add({ lifetime: 1, modules, render: { texture: names, blend: 'additive' } }).emitters;
        return [0, 1, 2, 7, 31, 32, 39].map((frame) => {
          emitter.particles.age[0] = (frame + 0.5) / 40;
          return stage.draw();
        });
      });
      expectNear(
        pictures.map((picture) => picture.at(64, 64)[0]),
        [0, 6, 12, 42, 186, 192, 234],
      );
    });

    it('loads a texture from a URL, and falls back to a disc with a warning', async () => {
      const [picture, warnings] = await onStage(async (stage, { THREE, until }) => {
        let loaded = false;
        THREE.DefaultLoadingManager.onLoad = () => {
          loaded = true;
        };
        stage.add({ size: 2, render: { texture: '/halves.png' } });
        stage.add({ size: 2, color: '#00ff00', render: { texture: 'data:,' } }, [[3, 0, 0]]);
        stage.draw();
        await until(() => loaded);
        return [stage.draw(), stage.warnings];
      });
      expectNear([...picture.at(64, 56), ...picture.at(64, 72)], [200, 100, 50, ...BLUE]);
      expectNear([...picture.at(112, 64), ...picture.at(126, 78)], [...GREEN, ...BLACK], 3);
      expect(warnings).toEqual(['missing-texture']);
    });

    it("takes up a replaced texture, and a texture's own offset and repeat", async () => {
      const [before, after] = await onStage((stage) => {
        const { textures } = stage;
        textures.swapped = textures.square;
        stage.add({ size: 2, render: { texture: 'swapped' } });
        const before = stage.draw();
        textures.swapped = textures.quarters.clone();
        textures.swapped.repeat.set(1, 0.5);
        textures.swapped.offset.set(0, 0.5);
        return [before, stage.draw()];
      });
      expect([...quarters(before), ...quarters(after)]).toEqual([WHITE, WHITE, WHITE, WHITE, RED, GREEN, RED, GREEN]);
    });

    it.each(CAPACITIES)('stretches along the velocity (capacity %i)', async (capacity) => {
      const [rising, headOn] = await onStage(
        (stage, _, capacity) =>
          [
            [0, 1, 0],
            [0, 0, 1],
          ].map((direction) => {
            stage.world.effects[0]?.dispose();
            const render = { mode: 'stretched', stretch: 0.5, texture: 'quarters' };
            stage.add({ capacity, direction, speed: 4, size: 2, render });
            return stage.draw();
          }),
        capacity,
      );
      expectNear(boxOf(rising), [64, 64, 32, 64]);
      expect(quarters(rising)).toEqual([GREEN, WHITE, RED, BLUE]);
      expectNear(boxOf(headOn), [64, 64, 32, 32]);
    });

    it('stretches through depth in perspective', async () => {
      const [picture] = await onStage((stage, { THREE }) => {
        stage.camera = new THREE.PerspectiveCamera(90, 1).translateZ(10);
        stage.add({ direction: [0, 0, -1], speed: 8, size: 0.5, render: { mode: 'stretched', stretch: 1 } }, [
          [4, 0, 2],
        ]);
        return [stage.draw()];
      });
      // The path runs from 4 to 12 units deep, which is from the picture's edge to 64 · 4 / 12 pixels right of centre.
      const { left, right } = picture.find();
      expectNear([left, right], [85, 128], 2.5);
    });

    it('lays flat sprites in XZ, turning from +X towards +Z, or in XY in two dimensions', async () => {
      const [edgeOn, above, turned, twoDimensions] = await onStage((stage) => {
        const effect = stage.add({ size: 2, render: { mode: 'flat', texture: 'quarters' } });
        const { camera } = stage;
        const pictures = [stage.draw()];
        stage.camera = camera
          .clone()
          .translateZ(-10)
          .rotateX(-Math.PI / 2)
          .translateZ(10);
        pictures.push(stage.draw());
        effect.emitters[0].particles.rotation[0] = Math.PI / 2;
        pictures.push(stage.draw());
        stage.camera = camera;
        effect.set({ ...effect.toJSON(), dimensions: 2 });
        return [...pictures, stage.draw()];
      });
      expect(edgeOn.find().count).toBe(0);
      expect(quarters(above)).toEqual([RED, GREEN, BLUE, WHITE]);
      expect(quarters(turned)).toEqual([BLUE, RED, WHITE, GREEN]);
      expect(quarters(twoDimensions)).toEqual([GREEN, WHITE, RED, BLUE]);
    });

    it.each(CAPACITIES)('moves, turns and scales local particles with their effect (capacity %i)', async (capacity) => {
      const [picture] = await onStage((stage, { THREE }, capacity) => {
        const pose = new THREE.Matrix4().makeRotationZ(Math.PI / 2).scale(new THREE.Vector3(2, 2, 2));
        for (const [space, color] of [
          ['local', '#ff0000'],
          ['world', '#00ff00'],
        ])
          stage.add({ capacity, space, color }, [[1, 0, 0]]).setTransform(pose.setPosition(-2, 0, 0).elements);
        stage.add({ capacity, space: 'local', color: '#0000ff' }).setPosition(0, -3, 0);
        stage.view.position.x = 1;
        stage.world.update(1 / 60);
        return [stage.draw()];
      }, capacity);
      const red = picture.find((r) => r > 128);
      expectNear([red.x, red.y, red.width], [48, 32, 32]);
      expect([picture.at(96, 64), picture.at(80, 112)]).toEqual([GREEN, BLUE]);
    });

    it('sorts alpha far to near for each camera, in either space, or by birth', async () => {
      const pictures = await onStage((stage, { THREE }) => {
        // Red is the oldest and green the newest; blue is nearest the first camera.
        const effect = stage.add({ render: { sort: 'depth' } }, [
          [0, 0, -1],
          [0, 0, 1],
          [0, 0, 0],
        ]);
        const [emitter] = effect.emitters;
        emitter.particles.colorR.set([1, 0, 0]);
        emitter.particles.colorG.set([0, 0, 1]);
        emitter.particles.colorB.set([0, 1, 0]);
        const pictures = [stage.draw()];
        stage.camera.translateZ(-20).rotateY(Math.PI);
        pictures.push(stage.draw());
        emitter.set({ space: 'local' });
        effect.teleport(new THREE.Matrix4().makeRotationY(Math.PI).elements);
        pictures.push(stage.draw());
        for (const sort of ['oldest', 'newest']) {
          emitter.set({ render: { sort } });
          pictures.push(stage.draw());
        }
        return pictures;
      });
      expect(pictures.map((picture) => picture.at(64, 64))).toEqual([BLUE, RED, BLUE, RED, GREEN]);
    });

    it.each([true, false])(
      'draws near effects over far ones, and emitters in order (batching %s)',
      async (batching) => {
        const [picture] = await onStage(
          (stage) => {
            stage.add({ color: '#ff0000', space: 'local' }).setPosition(-2, 0, 1);
            stage.add({ color: '#00ff00', space: 'local' }).setPosition(-2, 0, -1);
            const emitters = [
              { size: 3, color: '#ff0000', render: { texture: 'square' } },
              { size: 2, color: '#00ff00', render: { texture: 'square' }, capacity: 10_000 },
              { size: 1, color: '#0000ff', render: { texture: 'square' } },
            ];
            const effect = stage.world.add({ emitters });
            effect.setPosition(2, 0, 0);
            for (const emitter of effect.emitters.toReversed()) {
              emitter.emit(1);
              stage.draw();
            }
            return [stage.draw()];
          },
          undefined,
          { batching },
        );
        expect([32, 96, 108, 116].map((x) => picture.at(x, 64))).toEqual([RED, BLUE, GREEN, RED]);
      },
    );

    it("respects the scene's depth, transparent objects, render order, layers and fog", async () => {
      const [solid, ordered, otherLayer, fogged] = await onStage((stage, { THREE }) => {
        const pane = (x, z, transparent) => {
          const material = new THREE.MeshBasicMaterial({ color: '#0000ff', transparent, depthWrite: !transparent });
          return new THREE.Mesh(new THREE.PlaneGeometry(), material).translateX(x).translateZ(z);
        };
        const panes = new THREE.Group().add(
          pane(-3, 1, false),
          pane(-1, -1, false),
          pane(1, 1, true),
          pane(3, -1, true),
        );
        stage.scene.add(panes);
        stage.add(
          { color: '#ff0000' },
          [-3, -1, 1, 3].map((x) => [x, 0, 0]),
        );
        stage.add({ color: '#ff0000', render: { blend: 'additive' } }, [[0, 2, 0]]);
        const pictures = [stage.draw()];
        stage.view.renderOrder = 1;
        pictures.push(stage.draw());
        stage.scene.remove(panes);
        stage.view.layers.set(1);
        pictures.push(stage.draw());
        stage.camera.layers.enable(1);
        stage.scene.fog = new THREE.Fog('#00ff00', 5, 15);
        pictures.push(stage.draw());
        for (const { geometry, material } of panes.children) for (const item of [geometry, material]) item.dispose();
        return pictures;
      });
      const row = (picture) => [16, 48, 80, 112].map((x) => picture.at(x, 64));
      expect(row(solid)).toEqual([BLUE, RED, BLUE, RED]);
      expect(row(ordered)).toEqual([BLUE, RED, RED, RED]);
      expect(otherLayer.find().count).toBe(0);
      const half = 255 * encode(0.5);
      expectNear([...fogged.at(48, 64), ...fogged.at(64, 32)], [half, half, 0, half, 0, 0], 2);
    });

    it('keeps a flash at the muzzle of a turning weapon, with no frame of lag', async () => {
      const pictures = await onStage((stage, { THREE }) => {
        const arm = new THREE.Group().translateY(-1);
        const weapon = new THREE.Group().translateX(1);
        stage.scene.add(arm.add(weapon));
        stage.view.position.set(1, 1, 0);
        // Born at the very end of each frame, in world space, and gone by the next.
        const flash = { rate: 60, lifetime: 0.01, size: 0.5, render: { texture: 'square' } };
        stage.view.attach(stage.world.add({ emitters: [flash] }), weapon, { offset: [2, 0, 0] });
        return [0, 0.5, 1, 2.5].map((angle) => {
          arm.rotation.z = angle;
          stage.world.update(1 / 60);
          return stage.draw();
        });
      });
      for (const [i, angle] of [0, 0.5, 1, 2.5].entries())
        expectNear(boxOf(pictures[i]), [64 + 48 * Math.cos(angle), 80 - 48 * Math.sin(angle), 8, 8]);
    });

    it('attaches by an entry of an attachment file, and follows a pose set after the update', async () => {
      const [attached, detached] = await onStage((stage, { THREE, motes }, text) => {
        const receiver = Object.assign(new THREE.Group(), { name: 'receiver' });
        const rifle = new THREE.Group().add(receiver);
        const effect = stage.add({ space: 'local' }, [[0, 2, 0]]);
        stage.view.attach(effect, rifle, motes.parseAttachments(text).attachments.ejector);
        stage.world.update(1 / 60);
        receiver.position.y = 1;
        const attached = stage.draw();
        stage.view.detach(effect);
        receiver.position.y = -3;
        stage.world.update(1 / 60);
        return [attached, stage.draw()];
      }, RIFLE);
      for (const picture of [attached, detached]) expectNear(boxOf(picture), [64 + 16 * 2.05, 48, 16, 16]);
    });

    it.each(['world', 'local'])('draws 1,000 small %s-space emitters in one call', async (space) => {
      const [calls, picture] = await onStage((stage, _, space) => {
        const definition = { emitters: [{ space, size: 0.125, render: { texture: 'square' } }] };
        for (let i = 0; i < 1000; i++) {
          const effect = stage.world.add(definition);
          effect.setPosition((i % 32) / 4 - 3.875, Math.floor(i / 32) / 4 - 3.875, 0);
          effect.emitters[0].emit(1 + (i % 7));
        }
        return [stage.countCalls(), stage.draw()];
      }, space);
      expect([calls, picture.find().count]).toEqual([1, 4000]);
    });

    it('follows edits, growth, restores and finishing', async () => {
      const pictures = await onStage((stage) => {
        const { world } = stage;
        const effect = stage.add({ color: '#ff0000', lifetime: 1 });
        const saved = world.snapshot();
        const steps = [
          () => {},
          () => effect.emitters[0].set({ capacity: 10_000 }),
          () => effect.emitters[0].set({ capacity: 20_000, color: '#00ff00' }),
          () => effect.emitters[0].emit(1, { position: [2, 0, 0] }),
          () => effect.set({ emitters: [{ name: 'new', color: '#0000ff', render: { texture: 'square' } }] }),
          () => effect.emitters[0].emit(1),
          () => effect.emitters[0].emit(200, { position: [2, 0, 0] }),
          () => world.restore(saved),
          () => effect.dispose(),
          () => world.restore(saved),
          () => world.step(2),
        ];
        return steps.map((step) => {
          step();
          return stage.draw();
        });
      });
      expect(pictures.map((picture) => [picture.at(64, 64), picture.at(96, 64)])).toEqual([
        [RED, BLACK],
        [RED, BLACK],
        [RED, BLACK],
        [RED, GREEN],
        [BLACK, BLACK],
        [BLUE, BLACK],
        [BLUE, BLUE],
        [RED, BLACK],
        [BLACK, BLACK],
        [RED, BLACK],
        [BLACK, BLACK],
      ]);
    });

    it.each(['effects', 'world', 'view'])('draws and holds nothing after disposing of the %s', async (what) => {
      const [before, during, after, end, picture] = await onStage(async (stage, { THREE, until }, what) => {
        const held = () => {
          stage.draw();
          const { memory, programs } = stage.renderer.info;
          const { geometries, attributes = 0, textures } = memory;
          return { geometries, attributes, textures, programs: programs?.length ?? memory.programs };
        };
        const before = held();
        let loaded = false;
        THREE.DefaultLoadingManager.onLoad = () => {
          loaded = true;
        };
        stage.add({ space: 'local', render: { texture: '/halves.png' } });
        stage.add({ capacity: 10_000, render: { texture: undefined, mode: 'stretched' } });
        stage.draw();
        await until(() => loaded);
        const during = held();
        for (const subject of { effects: stage.world.effects, world: [stage.world], view: [stage.view] }[what])
          subject.dispose();
        const [after, picture] = [held(), stage.draw()];
        stage.view.dispose();
        return [before, during, after, held(), picture];
      }, what);
      expect([during.geometries, during.textures]).toEqual([before.geometries + 2, before.textures + 1]);
      expect([after.geometries, after.attributes, picture.find().count]).toEqual([
        before.geometries,
        before.attributes,
        0,
      ]);
      expect(end).toEqual(before);
    });

    it("uploads from a threaded world's shared memory", async () => {
      const [isShared, picture] = await onStage(async (stage, { createThreadedWorld }) => {
        const world = await createThreadedWorld({ threads: 2 });
        const view = new stage.view.constructor(world);
        stage.scene.add(view);
        const [emitter] = world.add({ emitters: [{ capacity: 100_000, size: 4, color: '#ff0000' }] }).emitters;
        emitter.emit(1, { position: [-2, 0, 0] });
        stage.draw();
        emitter.emit(1, { position: [2, 0, 0] });
        const results = [emitter.instances().color.buffer instanceof SharedArrayBuffer, stage.draw()];
        view.dispose();
        world.dispose();
        return results;
      });
      expect(isShared).toBe(true);
      expectNear([...picture.at(32, 64), ...picture.at(96, 64)], [...RED, ...RED]);
    });

    it('is tone mapped', async () => {
      const [picture] = await onStage((stage, { THREE }) => {
        stage.add({ color: '#ff0000' });
        stage.renderer.toneMapping = THREE.ReinhardToneMapping;
        const picture = stage.draw();
        stage.renderer.toneMapping = THREE.NoToneMapping;
        return [picture];
      });
      // Reinhard's curve is x / (1 + x).
      expectNear(picture.at(64, 64), [255 * toSrgb(0.5), 0, 0]);
    });

    it('draws again on a new renderer, as after a lost device', async () => {
      const [picture] = await onStage(async (stage, { createRenderer }, kind) => {
        stage.add({ color: '#ff0000' });
        stage.draw();
        stage.renderer = await createRenderer(kind);
        const picture = stage.draw();
        stage.view.dispose();
        stage.renderer.dispose();
        return [picture];
      }, kind);
      expect(picture.at(64, 64)).toEqual(RED);
    });
  });

  it('uploads only the living, straight from the arrays of a large emitter', async () => {
    const uploads = await tab.run(async ({ setStage }) => {
      const stage = await setStage('WebGLRenderer');
      const [emitter] = stage.add({ capacity: 100_000 }).emitters;
      stage.draw();
      emitter.emit(9);
      const gl = stage.renderer.getContext();
      const uploads = {};
      const arrays = Object.entries(emitter.instances());
      gl.bufferSubData = (_target, _offset, source, _start, length) => {
        uploads[arrays.find(([, array]) => array === source)?.[0]] = length;
      };
      stage.draw();
      delete gl.bufferSubData;
      return uploads;
    });
    expect(uploads).toEqual({ positionSize: 40, color: 40, rotation: 10, frame: 10 });
  });

  it('loses nothing to a mirror that renders the scene with a camera that faces away', async () => {
    const url = await tab.run(async ({ setStage, THREE }) => {
      const stage = await setStage('WebGLRenderer');
      const target = new THREE.WebGLRenderTarget(4, 4);
      const mirror = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial()).translateX(3);
      mirror.onBeforeRender = (renderer, scene, camera) => {
        if (camera !== stage.camera) return;
        renderer.setRenderTarget(target);
        renderer.render(scene, camera.clone().rotateY(Math.PI));
        renderer.setRenderTarget(null);
      };
      stage.scene.add(mirror);
      stage.add({ color: '#f00' });
      return stage.draw();
    });
    expect(new Picture(url).at(64, 64)).toEqual([255, 0, 0]);
  });

  it('recovers from a lost WebGL context', async () => {
    const picture = await tab.run(async ({ setStage, createRenderer }) => {
      const stage = await setStage('WebGLRenderer');
      stage.renderer = await createRenderer('WebGLRenderer');
      const { renderer } = stage;
      const next = (event) =>
        new Promise((resolve) => renderer.domElement.addEventListener(event, () => setTimeout(resolve)));
      stage.add({ color: '#ff0000' });
      stage.add({ color: '#00ff00', capacity: 10_000 }, [[2, 0, 0]]);
      stage.draw();
      renderer.forceContextLoss();
      await next('webglcontextlost');
      stage.add({ color: '#0000ff' }, [[-2, 0, 0]]);
      stage.draw();
      renderer.forceContextRestore();
      await next('webglcontextrestored');
      const picture = stage.draw();
      stage.view.dispose();
      return picture;
    });
    expect([32, 64, 96].map((x) => new Picture(picture).at(x, 64))).toEqual([BLUE, RED, GREEN]);
    // three.js also tries to delete the lost context's buffers, for any mesh that lived through the loss.
    expect(tab.problems.splice(0).filter((problem) => !problem.includes('does not belong to this context'))).toEqual(
      [],
    );
  });

  it('names the right entry point when the view is for the other renderer', async () => {
    const messages = await tab.run(async ({ setStage, createRenderer }) => {
      const messages = [];
      for (const kinds of [
        ['WebGLRenderer', 'WebGL 2'],
        ['WebGL 2', 'WebGLRenderer'],
      ]) {
        const stage = await setStage(kinds[0]);
        stage.renderer = await createRenderer(kinds[1]);
        stage.add();
        try {
          stage.draw();
        } catch (error) {
          messages.push(error.message);
        }
      }
      return messages;
    });
    expect(messages).toEqual([
      expect.stringContaining('"motes/three/webgpu"'),
      expect.stringContaining('"motes/three"'),
    ]);
  });
});
