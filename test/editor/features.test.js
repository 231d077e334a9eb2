import { expect, it } from 'vitest';
import { describeInBrowser, makePng } from '../browser/support.js';
import { binaryRifle, eventually, folderWith, useSharedEditor } from './support.js';

const STREAM = { name: 'a', rate: 10, lifetime: 2, size: 0.3, speed: 1 };
const STILL = { name: 'a', bursts: [{ count: 1 }], lifetime: 'forever' };
const isRed = (r, g, b) => r > 200 && g < 60 && b < 60;
const isGreen = (r, g, b) => g > 200 && r < 60 && b < 60;

describeInBrowser('making the newer things by eye', () => {
  const load = useSharedEditor({ sharp: true });

  /** Without the handles and outlines, which would cover it. */
  async function found(user, matches) {
    await user.click('Outlines');
    await user.frames();
    const picture = await user.look();
    await user.click('Outlines');
    return picture.find(matches);
  }

  it('binds fields to parameters, tries them without saving them, and renames and removes them', async () => {
    const { user, saved } = await load({ emitters: [{ ...STREAM, speed: { min: 1, max: 3 } }] });
    await user.menu('Rate form', 'Bind to a new parameter');
    await user.menu('Size form', 'Bind to rate');
    await user.menu('Speed form', 'Bind only its max');
    await user.scrub(1.01);
    await user.page.getByLabel('Try rate slider').fill('20');
    const born = ({ emitters: [{ count, particles }] }) => [count, particles.size[0]];
    expect(await user.playing(born)).toEqual([20, expect.closeTo(0.6)]);
    await user.type('Try rate', '5', undefined, 'Escape');
    expect((await user.playing(born))[0]).toBe(20);

    await user.click('Declare rate');
    await user.type('Parameter name', 'power');
    await user.page.keyboard.press('Escape');
    const curve = [
      [0, 0],
      [1, 0.6],
    ];
    expect(await saved()).toMatchObject({
      params: { power: { type: 'number', default: 10, min: 0, max: 20 }, 'speed max': { default: 3 } },
      emitters: [
        { rate: { param: 'power' }, size: { param: 'power', curve }, speed: { min: 1, max: { param: 'speed max' } } },
      ],
    });

    await user.click('Make this the default of power');
    await user.click('Declare power');
    await user.click('Remove the parameter');
    expect((await saved()).emitters[0]).toMatchObject({ rate: 20, size: 0.6 });
  });

  it('chooses sprites, modes and meshes from pictures, and takes a mesh from a glTF file', async () => {
    const { user, saved } = await load({ emitters: [{ ...STILL, color: '#f00', modules: [{ type: 'trail' }] }] });
    await user.click('Choose texture 1', user.card('Trail'));
    await user.click('Streak');
    await user.click('Mode: Mesh');
    await user.click('Choose a mesh');
    await user.click('Rock');
    await user.type('Scale y', 2);
    await user.menu('Rotation 3D form', 'Each axis its own way');
    await user.type('Rotation 3D z max', 90);
    expect((await saved()).emitters[0]).toMatchObject({
      modules: [{ type: 'trail', texture: 'builtin:streak' }],
      render: { mode: 'mesh', mesh: 'builtin:rock' },
      scale: [1, 2, 1],
      rotation3d: [{}, {}, { min: 0, max: 90 }],
    });

    await user.click('Choose a mesh');
    await user.open('From a glTF file…', folderWith(binaryRifle()).path('rifle.glb'));
    await user.sees('24 triangles');
    expect((await saved()).emitters[0].render.mesh.positions).toHaveLength(48);
    expect((await found(user, (r, g, b) => r > 100 && g < 30 && b < 30)).count).toBeGreaterThan(200);
  });

  it('moves an emitter and sizes its shape and kill zone with handles that follow the pointer', async () => {
    const modules = [{ type: 'sphere' }, { type: 'killZone', position: [0, 1.5, 0], inside: true }];
    const { user, saved } = await load({ emitters: [{ ...STREAM, rate: 50, modules }] });
    const at = (name) => user.pointIn(user.button(`Drag ${name}`));
    const [centre, rim] = [await at('Emitter position'), await at('Sphere radius')];
    const halfway = rim.map((part, axis) => (part + centre[axis]) / 2);
    await user.drag(rim, halfway);
    expect(await at('Sphere radius')).toEqual(halfway.map((part) => expect.closeTo(part, -0.7)));
    await user.button('Drag Kill zone size y').press('Shift+ArrowUp');
    const arrow = await at('Emitter position y');
    await user.drag(arrow, [arrow[0] + 9, arrow[1] + 30]);
    expect((await at('Emitter position'))[1] - centre[1]).toBeCloseTo(30, -0.8);

    const [{ position, modules: edited }] = (await saved()).emitters;
    expect([position[0], position[1] < 0, position[2], edited[0].radius]).toEqual([0, true, 0, expect.closeTo(0.5, 1)]);
    expect(edited[1].size).toEqual([1, 2, 1]);
    await user.click('Undo');
    expect((await saved()).emitters[0].position).toBeUndefined();
  });

  it.each([
    [
      'Galaxy ellipse a',
      { type: 'galaxy', ellipseA: 0.02, ellipseB: 0.01, deltaAngle: 0, discHeight: 0 },
      'ellipseA',
      0.01,
    ],
    ['Grid spacing x', { type: 'grid', columns: 401, rows: 1, spacing: 0.01 }, 'spacing', 0.005],
    ['Mesh positions x', { type: 'mesh' }, 'positions', -0.5],
  ])('halves a shape with the handle %s', async (name, shape, key, halved) => {
    const { user, saved } = await load({ emitters: [{ ...STREAM, rate: 200, modules: [shape] }] });
    const at = (label) => user.pointIn(user.button(`Drag ${label}`));
    const [centre, rim] = [await at('Emitter position'), await at(name)];
    const halfway = rim.map((part, axis) => (part + centre[axis]) / 2);
    await user.drag(rim, halfway);
    expect(await at(name)).toEqual(halfway.map((part) => expect.closeTo(part, -0.7)));
    expect([(await saved()).emitters[0].modules[0][key]].flat()[0] / halved).toBeCloseTo(1, 0.5);
  });

  it('keeps the handle of a size within reach, when its rim is out of view', async () => {
    const { user, saved } = await load({
      emitters: [{ ...STREAM, modules: [{ type: 'killZone', shape: 'sphere', radius: 500, inside: false }] }],
    });
    const handle = await user.button('Drag Kill zone radius').boundingBox();
    const from = [handle.x + handle.width / 2, handle.y + handle.height / 2];
    await user.drag(from, [from[0] + 60, from[1]]);
    expect((await saved()).emitters[0].modules[0].radius).toBeLessThan(500);
  });

  it('drags delays and bursts on the timeline, and names every track', async () => {
    const others = Array.from({ length: 7 }, (_, i) => ({ name: `e${i}`, bursts: [{ count: 1 }], lifetime: 4 }));
    const { user, saved } = await load({ emitters: [{ ...STILL, lifetime: 2, timeScale: 2 }, ...others] });
    expect(await user.page.locator('.track-name').allTextContents()).toEqual(['a', ...others.map(({ name }) => name)]);
    const { width } = await user.page.locator('.lane').first().boundingBox();
    const slide = async (name, seconds) => {
      const [x, y] = await user.pointIn(user.button(name));
      await user.drag([x, y], [x + (width * seconds) / 4, y]);
    };
    await slide('Delay of a', 0.5);
    await slide('Burst 1 of a', 1);
    const [{ delay, bursts }] = (await saved()).emitters;
    expect([delay, bursts[0].time]).toEqual([expect.closeTo(1, 1), expect.closeTo(2, 1)]);
  });

  it('copies a module and an emitter to another effect', async () => {
    const noise = { type: 'noise', strength: { param: 'gust' } };
    const params = { gust: { type: 'number', default: 2 } };
    const { user, saved } = await load({ params, emitters: [{ ...STREAM, modules: [noise] }] });
    await user.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await user.menu('More for Noise', 'Copy');
    await user.sees('Module copied');
    await load({ emitters: [STILL] });
    await user.click('Paste a module');
    await user.sees('Module pasted');
    await user.button('a').press('Control+c');
    await user.sees('Emitter copied');
    await user.page.keyboard.press('Control+v');
    await user.sees('Emitter pasted');
    const copied = { ...STILL, modules: [noise] };
    expect(await saved()).toMatchObject({ params, emitters: [copied, { ...copied, name: 'a 2' }] });
  });

  it('previews with bloom, a light background and a floor that soft particles fade into', async () => {
    const render = { texture: 'builtin:square', intensity: 6 };
    const { user } = await load({ emitters: [{ ...STILL, color: '#0f0', render }] });
    const toggle = async (name) => {
      await user.click('Preview');
      await user.page.getByRole('switch', { name, exact: true }).click();
      await user.page.keyboard.press('Escape');
    };
    const isTinged = (r, g, b) => g > r + 40 && g > b + 40;
    const plain = await found(user, isTinged);
    await user.click('Bloom');
    expect((await found(user, isTinged)).count).toBeGreaterThan(1.3 * plain.count);
    await user.click('Bloom');

    await user.type('Intensity', 1);
    await toggle('Lit floor');
    const cut = await found(user, isGreen);
    await user.type('Softness', 0.6);
    const soft = await found(user, isGreen);
    expect([cut.count / plain.count, soft.count < 0.8 * cut.count, soft.count > 0]).toEqual([
      expect.closeTo(0.5, 0.7),
      true,
      true,
    ]);
    await toggle('Lit floor');

    await user.click('Preview');
    await user.choose('Background', 'light');
    await user.frames();
    expect(Math.min(...(await user.look()).at(450, 5))).toBeGreaterThan(200);
    await user.choose('Background', 'dark');
    await user.page.keyboard.press('Escape');
  });

  it('bounces particles off test colliders, and flies an effect that needs to move', async () => {
    const { user } = await load({ emitters: [{ ...STREAM, rate: 200, speed: 3, spread: 20, size: 0.05 }] });
    const falling = ({ emitters: [{ count, particles }] }) =>
      particles.velocityY.subarray(0, count).some((part) => part < 0);
    await user.click('Preview');
    const colliders = user.page.getByRole('switch', { name: 'Test colliders' });
    await colliders.click();
    await user.click('Let “a” hit them');
    expect(await user.playing(falling)).toBe(true);
    await colliders.click();
    expect(await user.playing(falling)).toBe(false);
    await user.page.keyboard.press('Escape');

    // Half a circle of radius 3, in 90 steps. An effect's first step is a teleport.
    await load({ emitters: [{ rateOverDistance: 10, lifetime: 4, size: 0.1 }] });
    await user.scrub(1.5);
    const flown = ({ transform, emitters }) => [transform[12], emitters[0].count];
    expect(await user.playing(flown)).toEqual([expect.closeTo(-3), Math.floor((30 * Math.PI * 89) / 90)]);
    await user.click('Fly round a path');
    expect(await user.playing(flown)).toEqual([0, 0]);
  });

  it("draws a Pixi config's long image as a streak, and its frames in the order that it names them", async () => {
    const { user } = await load({ emitters: [STILL] });
    const anim = { framerate: 2, loop: false, textures: ['z.png', 'b.png'] };
    const config = {
      lifetime: { min: 1, max: 1 },
      frequency: 5,
      emitterLifetime: 6,
      behaviors: [{ type: 'animatedSingle', config: { anim } }],
    };
    const { path } = folderWith({
      'streak.json': config,
      'b.png': makePng(128, 16, () => [0, 255, 0, 255]),
      'z.png': makePng(128, 16, () => [255, 0, 0, 255]),
    });
    await user.open('Open', ['b.png', 'streak.json', 'z.png'].map(path));
    await user.sees('Imported streak.json from Pixi');
    expect(await user.notices()).toEqual([]);
    const [{ start }] = await user.playing(({ emitters }) =>
      emitters.map(({ settings }) => ({ start: settings.delay + (settings.bursts[0]?.time ?? 0) })),
    );
    for (const [age, matches] of [
      [0.2, isRed],
      [0.7, isGreen],
    ]) {
      await user.scrub(Number((start + age).toFixed(2)));
      await eventually(async () => {
        const { width, height } = await found(user, matches);
        return Math.round(width / height);
      }).toBe(8);
    }
  });
});
