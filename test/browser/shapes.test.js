// Expected places come from the stage: where z is 0, (x, y) is at (64 + 8x, 64 − 8y) in the picture.
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { BLACK, BLUE, boxOf, expectNear, FADED, GREEN, PICTURED, quarters, RED, WHITE } from './pixels.js';
import { describeInBrowser, openPage, Picture } from './support.js';

const decoded = (results) => results.map((result) => (result?.startsWith?.('data:') ? new Picture(result) : result));

/** Sprites of size 4, and the centre, width and height that each has in the picture. */
const BOXES = [
  [{ scale: [2, 0.5] }, [64, 64, 64, 16]],
  [{ scale: [2, 0.5], rotation: 90, capacity: 5000 }, [64, 64, 16, 64]],
  [{ scale: [1, 0.5], render: { pivot: [0.5, -0.5] } }, [48, 56, 32, 16]],
  [{ rotation: 90, render: { pivot: [0, -0.5] } }, [48, 64, 32, 32]],
  [{ size: 0.5, scale: [8, 8], rotation3d: [0, 0, 45], render: { mode: 'oriented' } }, [64, 64, 45, 45]],
  [
    { size: 1, speed: 4, render: { mode: 'stretched', stretch: 0.5, stretchLength: 3, pivot: [0.5, 0] } },
    [64, 84, 8, 40],
  ],
  [
    { size: 2, speed: 4, render: { mode: 'stretched', stretch: 0.5, stretchLength: 0, stretchBySize: true } },
    [64, 64, 16, 32],
  ],
  [{ size: 1, render: { texture: 'tall', aspect: 'texture', pivot: [0, -0.5] } }, [64, 48, 8, 32]],
];

describeInBrowser('shapes', () => {
  describe('in 3D', () => {
    let tab;
    beforeAll(async () => {
      tab = await openPage(new URL('shapes-page.js', import.meta.url), { webgpu: true });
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
      const onStage = async (code, argument) =>
        decoded(
          await tab.run(`async (helpers, [which, argument]) => (${code})(await helpers.setStage(which), argument)`, [
            [engine, kind],
            argument,
          ]),
        );

      const drawEach = (cases) =>
        onStage(async (stage, boxes) => {
          const pictures = [];
          for (const [settings] of boxes) {
            const effect = stage.put([0, 0, 0], settings);
            pictures.push(await stage.draw());
            effect.dispose();
          }
          return pictures;
        }, cases);

      it('scales sprites, and hangs them on their pivots', async () => {
        for (const [i, picture] of (await drawEach(BOXES)).entries()) expectNear(boxOf(picture), BOXES[i][1], 1.5);
      });

      it('turns and flips pictures, and takes opacity from elsewhere than alpha', async () => {
        expect((await drawEach(PICTURED)).map((picture) => quarters(picture))).toEqual(
          PICTURED.map(([, seen]) => seen),
        );
      });

      it('shows the back of an oriented quad, and keeps an upright one vertical from above', async () => {
        const [back, upright] = await onStage(async (stage) => {
          const effect = stage.put([0, 0, 0], {
            rotation3d: [0, 180, 0],
            render: { mode: 'oriented', texture: 'quarters' },
          });
          const back = await stage.draw();
          effect.dispose();
          stage.put([0, 0, 0], { size: 1, scale: [4, 2], render: { mode: 'upright', texture: 'quarters' } });
          // Turning the view by 60° about X is as good as looking down by that much.
          stage.view.rotation.x = Math.PI / 3;
          return [back, await stage.draw()];
        });
        expect(quarters(back)).toEqual([GREEN, RED, WHITE, BLUE]);
        expect(quarters(upright, 64, 64, 2)).toEqual([RED, GREEN, BLUE, WHITE]);
        expectNear(boxOf(upright).slice(2), [36, 8], 1.5);
      });

      it('keeps the direction of a stretched sprite that drag has stopped', async () => {
        const [picture, speed] = await onStage(async (stage) => {
          const render = { mode: 'stretched', stretchLength: 4, texture: 'quarters' };
          const effect = stage.put([0, 0, 0], { size: 1, speed: 0.1, drag: 60, direction: [0, -1, 0], render });
          for (let step = 0; step < 120; step++) stage.world.step(1 / 60);
          return [await stage.draw(), Math.abs(effect.emitters[0].particles.velocityY[0])];
        });
        expect(speed).toBe(0);
        expectNear(boxOf(picture), [64, 64, 8, 32], 1);
        expect(quarters(picture, 64, 64, 2)).toEqual([BLUE, RED, WHITE, GREEN]);
      });

      it.each([8, 5000])('sorts by depth in the world under a scale of 3 × 1 × 1 (capacity %i)', async (capacity) => {
        const [picture] = await onStage(async (stage, capacity) => {
          const settings = {
            capacity,
            size: 2,
            lifetime: 'forever',
            space: 'local',
            render: { texture: 'white', sort: 'depth' },
          };
          const transform = [3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
          const [emitter] = stage.world.add({ emitters: [settings] }, { transform }).emitters;
          // Red is 8 from the camera, and blue 8.3. Without the scale, blue would be only 7.2.
          emitter.emit(2, { position: [0, 0, 0] });
          const { positionX, positionZ, colorR, colorG, colorB } = emitter.particles;
          [positionX[1], positionZ[1]] = [1.5, 1];
          colorG[0] = colorB[0] = colorR[1] = colorG[1] = 0;
          return [await stage.draw()];
        }, capacity);
        expect([picture.at(82, 64), picture.at(100, 64)]).toEqual([RED, BLUE]);
      });

      it('draws solids that hide each other and show their form, and vertices from the file', async () => {
        const [cubes, turned, lit, triangle] = await onStage(async (stage) => {
          const show = async (...emitters) => {
            const solid = ({ render, ...rest }) => ({
              ...rest,
              render: { mode: 'mesh', texture: undefined, ...render },
            });
            const effect = stage.put([0, 0, 0], ...emitters.map(solid));
            const picture = await stage.draw();
            effect.dispose();
            return picture;
          };
          stage.light(0, 1, [1, 0, 0]);
          return [
            await show({ size: 2, color: '#f00', position: [0, 0, 1] }, { color: '#00f', position: [0, 0, -2] }),
            await show({ rotation3d: [0, 45, 0] }),
            await show({ rotation3d: [0, 45, 0], render: { lit: true } }),
            await show({
              render: {
                texture: 'quarters',
                mesh: { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], uvs: [0, 0, 1, 0, 0, 1] },
              },
            }),
          ];
        });
        expectNear([...cubes.at(64, 64), ...cubes.at(78, 64)], [...RED, ...BLUE]);
        expectNear(boxOf(cubes, RED), [64, 64, 21, 21], 1);
        expect(turned.at(56, 64)[0] - turned.at(72, 64)[0]).toBeGreaterThan(40);
        expect([lit.at(56, 64), lit.at(72, 64)[0] > 170]).toEqual([BLACK, true]);
        expect([triangle.at(68, 60), triangle.at(84, 60), triangle.at(68, 44), triangle.at(90, 38)]).toEqual([
          BLUE,
          WHITE,
          RED,
          BLACK,
        ]);
      });

      it.each([8, 5000])("instances the engine's own mesh, lit and tinted (capacity %i)", async (capacity) => {
        const [first, second, gone, warnings] = await onStage(async (stage, capacity) => {
          stage.addBrick();
          stage.light(0, 1, [0, 0, 1]);
          const render = { mode: 'mesh', mesh: 'brick', texture: undefined };
          const effect = stage.put([-3, 0, 0], {
            capacity,
            size: 2,
            scale: [1, 1, 0.01],
            rotation3d: [0, 0, 90],
            color: '#804020',
            render,
          });
          const first = await stage.draw();
          effect.emitters[0].emit(1, { position: [3, 2, 0] });
          const second = await stage.draw();
          effect.visible = false;
          return [first, second, await stage.draw(), stage.warnings];
        }, capacity);
        expectNear(boxOf(first), [40, 64, 16, 32], 1);
        expectNear([...second.at(40, 64), ...second.at(88, 48)], [128, 64, 32, 128, 64, 32], 3);
        expect([gone.find().count, warnings]).toEqual([0, []]);
      });

      it('never culls a large mesh, a tall image or a shadow that reaches into view', async () => {
        const [large] = await onStage(async (stage) => {
          const brick = { size: 1, render: { mode: 'mesh', mesh: 'brick', texture: undefined } };
          stage.addBrick(6);
          stage.light(0, 1, [0, 0, 1]);
          stage.put([12, 0, 0], { ...brick, scale: [1, 1, 0.01] });
          stage.put([0, 13, 0], { size: 3, render: { texture: 'tall', aspect: 'texture' } });
          await stage.draw();
          return [await stage.draw()];
        });
        const [shadow] = await onStage(async (stage) => {
          stage.addBrick();
          stage.addShadows();
          stage.put([9, 0, 7], { size: 1, render: { mode: 'mesh', mesh: 'brick', texture: undefined } });
          await stage.draw();
          return [await stage.draw()];
        });
        expectNear([...large.at(120, 64), ...large.at(64, 4)], [...WHITE, ...WHITE], 3);
        expect([shadow.at(80, 64)[0] < 30, shadow.at(80, 90)[0] > 150, shadow.at(40, 64)[0] > 150]).toEqual([
          true,
          true,
          true,
        ]);
      });

      it('draws a cube for a mesh that it lacks, and warns once', async () => {
        const [picture, warnings] = await onStage(async (stage) => {
          for (const size of [1, 2])
            stage.put([0, 0, -1], { size, render: { mode: 'mesh', mesh: 'lost', texture: undefined } });
          return [await stage.draw(), stage.warnings];
        });
        expectNear(boxOf(picture), [64, 64, 16, 16], 1);
        expect(warnings).toEqual(['missing-mesh']);
      });
    });
  });

  describe.each(['webgl', 'webgpu'])('PixiJS, %s', (preference) => {
    let tab;
    beforeAll(async () => {
      tab = await openPage(new URL('pixi-page.js', import.meta.url), { webgpu: preference === 'webgpu' });
      await tab.run(({ start }, preference) => start({ preference }), preference);
    });
    afterAll(() => tab?.close());

    it('scales, pivots and flutters', async () => {
      const boxes = [
        [{ scale: [2, 0.5] }, [64, 64, 32, 8]],
        [{ render: { pivot: [0.5, -0.5] } }, [56, 56, 16, 16]],
        [{ render: { texture: 'tall', pivot: [0, -0.5] } }, [64, 48, 16, 32]],
        [{ size: 32, rotation3d: [60, 0, 0], render: { mode: 'oriented' } }, [64, 64, 32, 16]],
        [{ size: 32, rotation3d: [0, 120, 0], render: { mode: 'mesh' } }, [64, 64, 16, 32]],
        [{ speed: 1, drag: 99, render: { mode: 'stretched', stretchLength: 3 } }, [64, 64, 16, 48]],
        [
          { speed: 0.01, render: { mode: 'stretched', stretch: 200, stretchLength: 0, stretchBySize: true } },
          [64, 64, 16, 32],
        ],
        [{ position: [64, -20], size: 24, render: { texture: 'tall' } }, [64, 2, 24, 4]],
      ];
      const [warnings, ...pictures] = decoded(
        await tab.run(({ setUp, blocks }, boxes) => {
          const warnings = [];
          const textures = { tall: blocks([['#fff'], ['#fff']]) };
          const { add, draw } = setUp({ textures, onWarning: ({ path }) => warnings.push(path) });
          const pictures = boxes.map(([settings]) => {
            const effect = add({ position: [64, 64], ...settings });
            const picture = [draw(1), draw(1)][1];
            effect.dispose();
            return picture;
          });
          return [warnings, ...pictures];
        }, boxes),
      );
      for (const [i, picture] of pictures.entries()) expectNear(boxOf(picture), boxes[i][1], 1);
      expect([warnings, tab.problems]).toEqual([['emitters[0].render.mode'], []]);
    });

    it('turns and flips pictures, and fades those that take opacity from elsewhere than alpha', async () => {
      const pictures = decoded(
        await tab.run(
          ({ setUp, blocks }, cases) => {
            const quarters = blocks([
              ['#f00', '#0f0'],
              ['#00f', '#fff'],
            ]);
            const { add, draw } = setUp({ textures: { quarters } });
            return cases.map(([settings, opacity]) => {
              const effect = Object.assign(add({ position: [64, 64], size: 32, ...settings }), { opacity });
              const picture = [draw(1), draw(1)][1];
              effect.dispose();
              return picture;
            });
          },
          [...FADED, ...PICTURED.map(([settings]) => [settings, 1])],
        ),
      );
      for (const picture of pictures.splice(0, FADED.length)) expectNear(picture.at(64, 64), [64, 64, 64], 2);
      expect(pictures.map((picture) => quarters(picture))).toEqual(PICTURED.map(([, seen]) => seen));
    });
  });
});
