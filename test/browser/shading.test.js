// Expected places come from the stage: where z is 0, (x, y) is at (64 + 8x, 64 − 8y) in the picture.
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { BLACK, BLUE, expectNear, GREEN, RED } from './pixels.js';
import { describeInBrowser, openPage, Picture } from './support.js';

const toLinear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
const toSrgb = (c) => (c <= 0.0031308 ? c * 12.92 : 1.055 * c ** (1 / 2.4) - 0.055);
const smoothstep = (t) => t * t * (3 - 2 * t);

describeInBrowser('shading and order', () => {
  let tab;
  beforeAll(async () => {
    tab = await openPage(new URL('shading-page.js', import.meta.url), { webgpu: true });
  });
  afterAll(() => tab?.close());
  afterEach(() => expect(tab.problems.splice(0)).toEqual([]));

  describe.each([
    ['three.js', 'WebGLRenderer'],
    ['three.js', 'WebGPURenderer on WebGL 2'],
    ['three.js', 'WebGPU'],
    ['Babylon.js', 'WebGL2'],
    ['Babylon.js', 'WebGPU'],
  ])('%s, %s', (engine, kind) => {
    /** Runs `code(stage, helpers)` in the page. Pictures in the list that it returns are decoded. */
    async function onStage(code, options = '{}') {
      const results = await tab.run(
        `async (helpers, which) => (${code})(await helpers.setStage(which, globalThis.options = ${options}), helpers)`,
        [engine, kind],
      );
      return results.map((result) => (result?.startsWith?.('data:') ? new Picture(result) : result));
    }
    const isThree = engine === 'three.js';
    /** White of this alpha over black. Only three.js's WebGPURenderer blends in linear light. */
    const faded = (alpha) => Array(3).fill(255 * (isThree && kind !== 'WebGLRenderer' ? toSrgb(alpha) : alpha));
    /** White in this much light. Babylon.js lights in gamma space. */
    const inLight = (light) => Array(3).fill(255 * (isThree ? toSrgb(light) : light));

    it('multiplies the light by intensity', async () => {
      const [picture] = await onStage(async (stage) => {
        stage.put([0, 0, 0], { color: '#806040', render: { intensity: 3 } });
        return [await stage.draw()];
      });
      const expected = [128, 96, 64].map((part) => 255 * toSrgb(3 * toLinear(part / 255)));
      expectNear(picture.at(64, 64), expected, 7);
    });

    it("fades towards the emitter's ground, wherever the effect is, and near the camera", async () => {
      const [picture, near, warnings] = await onStage(async (stage) => {
        const soft = { size: 4, modules: [{ type: 'collision', ground: -1, radiusScale: 0 }], render: { softness: 2 } };
        stage.put([-5, 0, 0], soft);
        stage.put([0, 0.5, 0], { ...soft, space: 'local' });
        stage.put([5, 0.5, 0], { ...soft, space: 'local', capacity: 5000 });
        const picture = await stage.draw();
        stage.put([0, 1.5, 6], { size: 0.5, render: { nearFade: 8 } });
        return [picture, await stage.draw(), stage.warnings];
      });
      for (const x of [24, 64, 104]) {
        for (const y of [52, 60, 64, 68, 74])
          expectNear(picture.at(x, y), faded(smoothstep(Math.max(Math.min((72 - y - 0.5) / 16, 1), 0))), 3);
      }
      expectNear(near.at(64, 16), faded(smoothstep(2 / 8)), 3);
      expect(warnings).toEqual([]);
    });

    it("fades against the scene's depth, and warns when there is nothing to fade against", async () => {
      const [hard, warnings, soft] = await onStage(async (stage) => {
        stage.put([3.5, 0, 1], { render: { softness: 4 } });
        const hard = await stage.draw();
        stage.addDepth();
        await stage.draw();
        return [hard, stage.warnings, await stage.draw()];
      });
      expectNear(hard.at(88, 64), faded(1));
      expect(warnings).toEqual(['unsupported-setting']);
      expectNear(soft.at(88, 64), faded(smoothstep(1 / 4)), 4);
      expectNear(soft.at(104, 64), faded(1));
    });

    it('takes the ambient light and the sun, on the side that faces it', async () => {
      const [picture] = await onStage(async (stage) => {
        stage.light(0.1, 0.6, [1, 0, 0]);
        stage.put([0, 0, 0], { render: { lit: true } });
        stage.put([0, 5, 0], {});
        stage.put([0, -5, 0], { render: { lit: true, mode: 'flat' } });
        return [await stage.draw()];
      });
      expectNear(picture.at(64, 64), inLight(0.1 + 0.6 / 2), 4);
      expect(picture.at(78, 64)[0]).toBeGreaterThan(picture.at(50, 64)[0] + 50);
      expectNear(picture.at(64, 24), inLight(1));
      // The sun only grazes a level surface.
      expectNear(picture.at(64, 104), inLight(0.1), 3);
    });

    it('erodes the faint parts first', async () => {
      const [picture] = await onStage(async (stage) => {
        stage.put([0, 0, 0], { size: 12, color: [1, 1, 1, 0.6], render: { texture: undefined, erosion: 1 } });
        return [await stage.draw()];
      });
      const disc = (pixels) => (1 - ((pixels + 0.5) / 48) ** 2) ** 2;
      for (const x of [0, 20]) expectNear(picture.at(64 + x, 64), faded((disc(x) - 0.4) / 0.6), 3);
      expect(picture.at(64 + 34, 64)).toEqual(BLACK);
    });

    it("takes the opacity from a picture's gray", async () => {
      const [picture] = await onStage(async (stage) => {
        stage.put([0, 0, 0], { size: 8, render: { texture: 'quarters', alphaFrom: 'gray' } });
        return [await stage.draw()];
      });
      // The top left is pure red, a third as bright as white.
      expectNear(picture.at(48, 48), [faded(isThree ? toSrgb(1 / 3) : 1 / 3)[0], 0, 0], 4);
    });

    it('cross-fades frames, and from the last of a loop to the first', async () => {
      const [picture] = await onStage(async (stage) => {
        const sheet = (progress) => [{ type: 'textureSheet', columns: 2, rows: 2, frames: 3, cycles: 2, progress }];
        stage.put([-5, 0, 0], { modules: sheet(0.75 / 6), render: { texture: 'quarters', frameBlend: true } });
        stage.put([0, 0, 0], { modules: sheet(2.25 / 6), render: { texture: 'quarters', frameBlend: true } });
        stage.put([5, 0, 0], { modules: sheet(0.75 / 6), render: { texture: 'quarters' } });
        return [await stage.draw()];
      });
      const [quarter, rest] = [inLight(0.25)[0], inLight(0.75)[0]];
      expectNear(picture.at(24, 64), [quarter, rest, 0], 3);
      expectNear(picture.at(64, 64), [quarter, 0, rest], 3);
      expect(picture.at(104, 64)).toEqual(RED);
    });

    it("runs the user's shading with live uniforms, and warns of a name that it lacks", async () => {
      const materials = `{ materials: { cut: {
        glsl: 'return vec4(paint * step(level, uv.y), color.a);',
        wgsl: 'return vec4f(paint * step(level, uv.y), color.a);',
        uniforms: { level: 0.5, paint: [0, 1, 0] },
      } } }`;
      const [before, after, warnings] = await onStage(async (stage) => {
        stage.put([0, 0, 0], { render: { material: 'cut' } });
        stage.put([5, 0, 0], { color: '#ff0000', render: { material: 'missing' } });
        const before = await stage.draw();
        Object.assign(globalThis.options.materials.cut.uniforms, { level: 0, paint: [0, 0, 1] });
        return [before, await stage.draw(), stage.warnings];
      }, materials);
      expect([before.at(64, 56), before.at(64, 72), before.at(104, 64)]).toEqual([GREEN, BLACK, RED]);
      expect(after.at(64, 72)).toEqual(BLUE);
      expect(warnings).toEqual(['unsupported-setting']);
    });

    it('shades ribbons and solids too, and warns of a material in the wrong language', async () => {
      const materials = `{ materials: {
        green: { glsl: 'return vec4(0.0, 1.0, 0.0, color.a);', wgsl: 'return vec4f(0.0, 1.0, 0.0, color.a);' },
        foreign: { ${kind === 'WebGPU' ? 'glsl' : 'wgsl'}: 'return color * 0.0;' },
      } }`;
      const [picture, warnings] = await onStage(async (stage) => {
        const modules = [{ type: 'collision', ground: -1, radiusScale: 0 }];
        const ribbon = stage.put([-7, 0, 0], { modules, render: { mode: 'ribbon', softness: 2, frameBlend: true } });
        for (const x of [-5, -3]) ribbon.emitters[0].emit(1, { position: [x, 0, 0] });
        stage.put([0, 0, 0], { size: 2, render: { mode: 'mesh', material: 'green', nearFade: 1, erosion: 1 } });
        stage.put([5, 0, 0], { color: '#ff0000', render: { material: 'foreign' } });
        return [await stage.draw(), stage.warnings];
      }, materials);
      expectNear(picture.at(24, 64), faded(smoothstep(7.5 / 16)), 3);
      expect([picture.at(64, 64), picture.at(104, 64)]).toEqual([GREEN, RED]);
      expect(warnings).toEqual(['unsupported-setting']);
    });

    it('draws built-in sprites upright, and one cell of a flipbook', async () => {
      const [flame, warnings] = await onStage(async (stage) => {
        stage.put([0, 0, 0], { size: 16, lifetime: 100, render: { texture: 'builtin:flame' } });
        stage.put([50, 0, 0], { render: { texture: 'builtin:smok' } }).emitters[0].emit(1, { position: [-7, 7, 0] });
        return [await stage.draw(), stage.warnings];
      });
      // A flame is wide and bright at its base.
      expect(flame.at(64, 92)[0]).toBeGreaterThan(240);
      expect(flame.at(84, 92)[0]).toBeGreaterThan(100);
      expect(flame.at(100, 20)).toEqual(BLACK);
      expect(warnings).toEqual(['missing-texture']);
    });

    it('draws overlapping effects of different looks from far to near, from either side', async () => {
      const [front, back] = await onStage(async (stage) => {
        // Each shows to the right of the one in front of it.
        for (const i of [2, 0, 3, 1, 4]) {
          const look = i % 2 ? { color: '#0000ff', render: { texture: 'other' } } : { color: '#ff0000' };
          stage.put([i - 2, 0, -i / 100], look);
        }
        stage.put([7, 7, -60], { color: '#ff0000' });
        const front = await stage.draw();
        stage.view.rotation.y = Math.PI;
        return [front, await stage.draw()];
      });
      for (const picture of [front, back])
        expect([60, 68, 76, 84, 92].map((x) => picture.at(x, 64))).toEqual([RED, BLUE, RED, BLUE, RED]);
    });

    it('covers added light with the smoke in front of it, and not with the smoke behind', async () => {
      const [picture] = await onStage(async (stage) => {
        const light = { color: '#00ff00', render: { blend: 'additive' } };
        stage.put([-3, 0, -1], light);
        stage.put([3, 0, 1], light);
        for (const x of [-3, 3]) stage.put([x, 0, 0], { color: '#ff0000' });
        return [await stage.draw()];
      });
      expect([picture.at(40, 64), picture.at(88, 64)]).toEqual([RED, [255, 255, 0]]);
    });

    it('draws a higher order in front, within an effect and between effects', async () => {
      const [picture] = await onStage(async (stage) => {
        stage.put([-4, 0, 0], { color: '#00ff00', render: { order: 1 } }, { color: '#ff0000' });
        stage.put([4, 0, -1], { color: '#0000ff', render: { order: 2 } });
        stage.put([4, 0, 1], { color: '#ff0000' });
        return [await stage.draw()];
      });
      expect([picture.at(32, 64), picture.at(94, 64)]).toEqual([GREEN, BLUE]);
    });

    it.runIf(isThree)('leaves a render right when another is nested in it', async () => {
      const [picture] = await onStage((stage, { three: { THREE }, Reflector }) => {
        const { renderer, camera } = stage;
        for (const [x, capacity] of [
          [-4, 8],
          [4, 5000],
        ]) {
          const [emitter] = stage.put([x, 0, 0], { color: '#0000ff', capacity, render: { sort: 'depth' } }).emitters;
          emitter.emit(1, { position: [x, 0, 1] });
          emitter.particles.colorR[1] = 1;
          emitter.particles.colorB[1] = 0;
        }
        stage.put([0, 4, 0], { color: '#0000ff' });
        stage.put([0, 4, 1], { color: '#ff0000', render: { texture: 'other' } });
        let mirror = new Reflector(new THREE.PlaneGeometry(2, 2), { textureWidth: 8, textureHeight: 8 });
        if (!renderer.isWebGLRenderer) {
          const [target, behind] = [new THREE.RenderTarget(8, 8), camera.clone().translateZ(-20).rotateY(Math.PI)];
          mirror = new THREE.Mesh(mirror.geometry, new THREE.MeshBasicMaterial());
          mirror.onBeforeRender = (_, scene, through) => {
            if (through !== camera) return;
            const outer = renderer.getRenderTarget();
            renderer.setRenderTarget(target);
            renderer.render(scene, behind);
            renderer.setRenderTarget(outer);
          };
        }
        stage.scene.add(mirror.translateZ(-6));
        stage.draw();
        return [stage.draw()];
      });
      expect([picture.at(32, 64), picture.at(96, 64), picture.at(64, 32)]).toEqual([RED, RED, RED]);
    });

    it.runIf(isThree)('compiles the shaders of an effect that has yet to emit', async () => {
      const [before, compiled, drawn, picture] = await onStage(async (stage) => {
        const { renderer, scene, camera } = stage;
        const count = () => renderer.info.programs?.length ?? renderer._pipelines.programs.fragment.size;
        stage.draw();
        const render = { texture: 'white', erosion: 0.5, nearFade: 0.1, intensity: 2 };
        const effect = stage.world.add({ emitters: [{ lifetime: 9, size: 4, color: '#ff0000', capacity: 8, render }] });
        const before = count();
        await renderer.compileAsync(scene, camera);
        const compiled = count();
        stage.draw();
        effect.emitters[0].emit(1);
        const picture = stage.draw();
        return [before, compiled, count(), picture];
      });
      expect(tab.problems.splice(0).filter((problem) => !problem.includes('KHR_parallel_shader_compile'))).toEqual([]);
      expect(compiled).toBeGreaterThan(before);
      expect(drawn).toBe(compiled);
      expect(picture.at(64, 64)).toEqual(RED);
    });

    it.runIf(isThree)('keeps its quads out of exports and precise bounds', async () => {
      const [picture, meshes, box] = await onStage(async (stage, { three: { THREE }, GLTFExporter }) => {
        stage.scene.add(new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), new THREE.MeshBasicMaterial()).translateX(5));
        stage.put([0, 0, 0], { color: '#ff0000' });
        const picture = stage.draw();
        const { min, max } = new THREE.Box3().setFromObject(stage.scene, true);
        const { meshes } = await new GLTFExporter().parseAsync(stage.scene, { onlyVisible: false });
        return [picture, meshes.length, [...min, ...max]];
      });
      expect([picture.at(64, 64), meshes, box]).toEqual([RED, 1, [4, -1, -1, 6, 1, 1]]);
    });

    it.runIf(!isThree)("is drawn after a selection octree is made, and is no part of the scene's extents", async () => {
      const [picture, again, box] = await onStage(async (stage) => {
        stage.wall('#0000ff', [5, 5, 0]);
        stage.scene.createOrUpdateSelectionOctree();
        stage.put([0, 0, 0], { color: '#ff0000' });
        const picture = await stage.draw();
        stage.scene.createOrUpdateSelectionOctree();
        const { min, max } = stage.scene.getWorldExtends();
        return [picture, await stage.draw(), [min.x, min.y, max.x, max.y]];
      });
      expect([picture.at(64, 64), again.at(64, 64), box]).toEqual([RED, RED, [4, 4, 6, 6]]);
    });
  });
});
