import { Document, NodeIO } from '@gltf-transform/core';
import { parseHTML } from 'linkedom';
import { renderEffect, runEffect, sweepEffect } from 'motes/node';
import { PNG } from 'pngjs';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { describe, expect, test } from 'vitest';
import { workspace } from './support.js';

const GROUND = { type: 'collision', ground: 0, radiusScale: 0, kill: true, providers: true };
const FALLING = { bursts: [{ count: 400 }], lifetime: 'forever', position: [0, 5, 0], acceleration: [0, -10, 0] };
/** They fall from an even square, 10 wide, and take a second to reach the ground. */
const HAIL = { emitters: [{ ...FALLING, modules: [{ type: 'box', size: [10, 0, 10] }, GROUND] }] };

async function sweep(effect, options) {
  const rows = [];
  await sweepEffect(effect, { seconds: 2, jobs: 1, onRow: (row) => rows.push(row), ...options });
  return rows;
}

const refusalOf = (promise) =>
  promise.then(
    () => expect.fail('it was accepted'),
    (error) => error.message,
  );

describe('what can be varied', () => {
  const puff = { bursts: [{ count: 1 }], lifetime: 9 };

  test('a part of the wind, beside the rest of it', async () => {
    const effect = { emitters: [{ ...puff, drag: 1000, followWind: true }] };
    const rows = await sweep(effect, { wind: [1, 0, 0], vary: { 'wind[2]': [-3, 5] }, dt: 0.01 });
    expect(rows.map((row) => [row.centroidX, row.centroidZ])).toEqual(
      [-3, 5].map((z) => [expect.closeTo(2, 1), expect.closeTo(2 * z, 0)]),
    );
  });

  test('parameters, their parts, and multipliers', async () => {
    const params = { power: { type: 'number', default: 1, max: 9 }, push: { type: 'vector', default: [1, 0, 0] } };
    const effect = { params, emitters: [{ ...puff, speed: { param: 'power' }, acceleration: { param: 'push' } }] };
    const rows = await sweep(effect, { vary: { 'params.power': [2, 3], 'params.push[2]': [4], speedScale: [1, 10] } });
    expect(rows.map((row) => ['X', 'Y', 'Z'].map((axis) => Math.round(row[`centroid${axis}`])))).toEqual(
      [4, 40, 6, 60].map((y) => [2, y, 8]),
    );
    expect(await refusalOf(sweep(effect, { vary: { 'params.powr': [1] } }))).toContain('power');
    expect(await refusalOf(sweep(effect, { vary: { speedScale: [1, 'fast'] } }))).toContain('speedScale=fast');
    expect(await refusalOf(sweep(effect, { vary: { 'wind[3]': [1] } }))).toContain('wind[3]');
  });

  test('names with any characters, and with a warning for a value that is clamped', async () => {
    const params = { 'muzzle speed-1': { type: 'number', max: 9 } };
    const modules = [{ type: 'force', name: 'side push' }];
    const effect = { params, emitters: [{ ...puff, name: 'shot', speed: { param: 'muzzle speed-1' }, modules }] };
    const vary = { 'params.muzzle speed-1': [2, 50], 'emitters.shot.modules.side push.force': [[3, 0, 0]] };
    const warnings = [];
    const rows = await sweep(effect, { vary, onWarning: ({ message }) => warnings.push(message) });
    expect(rows.map((row) => [row.centroidX, row.centroidY].map(Math.round))).toEqual([
      [6, 4],
      [6, 18],
    ]);
    expect(warnings).toEqual([expect.stringContaining('50 is outside its min and max, so it plays as 9')]);
  });

  test('the command takes --wind and --param, and says when no particle feels the wind', async () => {
    const params = { push: { type: 'vector', default: [0, 0, 0] } };
    const { motes } = workspace({ 'a.json': { params, emitters: [{ ...puff, acceleration: { param: 'push' } }] } });
    const { stdout, stderr } = await motes(
      'run a.json --seconds 1 --param push=0,0,6 --wind 1,0,0 --attributes positionZ --out -',
    );
    expect(Number(stdout.toString().trim().split(',').at(-1))).toBeCloseTo(3, 4);
    expect(stderr).toContain('followWind');
    expect((await motes('run a.json --seconds 1 --param push --out -')).stderr).toContain('NAME=VALUE');
  });
});

test('landings have percentiles and a radius that holds half, after the released columns', async () => {
  const [row] = await sweep({ emitters: [{ ...HAIL.emitters[0], bursts: [{ count: 20_000 }] }] });
  expect([row.landingXP5, row.landingXMedian, row.landingZP95]).toEqual(
    [-4.5, 0, 4.5].map((x) => expect.closeTo(x, 0.7)),
  );
  // The disc with half of the square's area.
  expect(row.landingRadius50).toBeCloseTo(Math.sqrt(50 / Math.PI), 1);
  expect(Object.keys(row).slice(35, 38)).toEqual(['landingTimeMax', 'hash', 'landingXMedian']);
});

test('--until finished ends with the last particle, or else at the limit', async () => {
  const rows = await sweep(HAIL, {
    vary: { 'emitters[0].position[1]': [5, 20, 500] },
    until: 'finished',
    seconds: 3,
    dt: 0.03,
    onWarning() {},
  });
  expect(rows.map(({ seconds, count }) => [seconds, count])).toEqual([
    [1.02, 0],
    [2.01, 0],
    [3, 400],
  ]);
  const { path } = workspace();
  expect(await runEffect(HAIL, { seconds: 9, dt: 0.03, until: 'finished', events: path('a.csv') })).toMatchObject({
    seconds: 1.02,
    events: 800,
  });
});

test.each([
  [0.5, ['limit']],
  [2, []],
])('--until finished says whether a limit of %f s cut a run short', async (seconds, expected) => {
  const codes = [];
  const options = { seconds, until: 'finished', onWarning: ({ code }) => codes.push(code) };
  await sweep(HAIL, { ...options, seeds: 2 });
  await runEffect(HAIL, { ...options, out: workspace().path('a.csv') });
  expect(codes).toEqual([...expected, ...expected]);
});

test('a report is not written under the name of another format', async () => {
  expect(await refusalOf(sweep(HAIL, { report: workspace().path('study.pdf') }))).toContain('ends in .html');
});

describe('a scene', () => {
  test('counts those that pass through a trigger, which is no landing', async () => {
    const gate = { name: 'gate', type: 'box', size: [20, 1, 20], position: [0, 3, 0], trigger: true };
    const [row] = await sweep(HAIL, { scene: { colliders: [gate] } });
    expect(row).toMatchObject({ 'hits.gate': 400, landed: 400, landingYMax: expect.closeTo(0, 3) });
  });

  const SQUARE = [0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1];
  const OBJ = '# A roof\r\no roof\r\nv 0 0 0\r\nv 1 0 0\r\nv\t1 0 1\r\nv 0 0 1\r\nf 4 3 2 1\r\n';

  async function glb() {
    const document = new Document();
    const buffer = document.createBuffer();
    const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
    const primitive = document.createPrimitive().setAttribute('POSITION', accessor('VEC3', Float32Array.from(SQUARE)));
    primitive.setIndices(accessor('SCALAR', Uint16Array.of(0, 2, 1, 0, 3, 2)));
    const child = document.createNode().setMesh(document.createMesh().addPrimitive(primitive)).setScale([5, 1, 5]);
    document.createScene().addChild(document.createNode().setTranslation([-5, 2, 0]).addChild(child));
    return Buffer.from(await new NodeIO().writeBinary(document));
  }

  const colliders = [
    { name: 'shed', type: 'mesh', file: 'roof.obj', position: [0, 1, 0], scale: 5 },
    { name: 'barn', type: 'mesh', file: 'barn.glb' },
    { name: 'wall, "low"', type: 'box', size: [5, 1, 10], rotation: [0, 90, 0], position: [0, 0, -2.5] },
    { name: 'far', type: 'sphere', position: [99, 0, 0] },
  ];

  test('counts the hits on each named collider, with meshes from OBJ and glTF', async () => {
    const { path, motes, text } = workspace({
      'a.json': HAIL,
      'level.json': { colliders },
      'roof.obj': OBJ,
      'barn.glb': await glb(),
    });
    // Where each falls, with nothing in the way, says what it must hit.
    await runEffect(HAIL, { seconds: 0.1, out: path('falling.csv'), attributes: ['positionX', 'positionZ'] });
    const places = text('falling.csv')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(',').slice(-2).map(Number));
    const within = (holds) => places.filter(holds).length;
    const hits = {
      shed: within(([x, z]) => x > 0 && z > 0),
      barn: within(([x, z]) => x < 0 && z > 0),
      'wall, "low"': within(([, z]) => z < 0),
      far: 0,
    };

    const [row] = await sweep(HAIL, { scene: path('level.json') });
    expect(Object.keys(hits).map((name) => row[`hits.${name}`])).toEqual(Object.values(hits));
    expect([row.landingYMin, row.landingYMax]).toEqual([expect.closeTo(0.5, 3), expect.closeTo(2, 3)]);
    const { stdout } = await motes('run a.json --scene level.json --seconds 2 --events hits.csv --json');
    expect(JSON.parse(stdout).hits).toEqual(hits);
    expect(text('hits.csv').match(/,barn$/gm)).toHaveLength(hits.barn);
  });

  test.each([
    ['{ "colliders": [\n{ "type": "spere" }] }', /level.json:2:11: colliders\[0\].type: .*sphere/],
    ['{ "colliders": [{ "type": "box", "radius": 1 }] }', /colliders\[0\].radius: unknown key/],
    ['{ "colliders": [{ "type": "sphere", "radius": -1 }] }', /colliders\[0\].radius: expected/],
    ['{ "colliders": [{ "type": "mesh", "file": "gone.obj" }] }', /colliders\[0\].file: cannot read .*gone.obj/],
    ['{ "colliders": [{ "type": "mesh", "file": "bad.obj" }] }', /bad.obj: a face has a vertex that is missing/],
    ['{ "colliders": [{ "type": "mesh", "file": "level.json" }] }', /a mesh is a .gltf, .glb or .obj file/],
    ['{ "version": 2, "colliders": [] }', /Update Motes/],
  ])('is refused by its place: %s', async (scene, message) => {
    const { path } = workspace({ 'level.json': scene, 'bad.obj': 'v 0 0 0\nf 1 2 3\n' });
    expect(await refusalOf(sweep(HAIL, { scene: path('level.json') }))).toMatch(message);
  });

  test('is never overwritten, and a checkpoint is resumed only with the same one', async () => {
    const { path } = workspace({ 'level.csv': { colliders: [] } });
    expect(await refusalOf(sweep(HAIL, { scene: path('level.csv'), out: path('level.csv') }))).toContain('level.csv');
    const scene = { colliders: [{ type: 'plane', position: [0, 3, 0] }] };
    const whole = await runEffect(HAIL, { scene, seconds: 0.6, checkpoint: path('whole') });
    await runEffect(HAIL, { scene, seconds: 0.3, checkpoint: path('half') });
    const resume = { seconds: 0.6, resume: path('half'), checkpoint: path('rest') };
    expect((await runEffect(HAIL, { ...resume, scene })).hash).toBe(whole.hash);
    expect(await refusalOf(runEffect(HAIL, resume))).toContain('another scene');
  });

  test('shows in a picture, and hides what is behind it', async () => {
    const effect = {
      emitters: [-2, 2].map((x) => ({
        bursts: [{ count: 1 }],
        position: [x, 0, x],
        color: '#f00',
        modules: [{ type: 'collision', providers: true }],
      })),
    };
    const { motes, bytes } = workspace({
      'a.json': effect,
      'level.json': { colliders: [{ type: 'box', size: [7, 2, 0.5] }] },
    });
    await motes(
      'render a.json --scene level.json --seconds 0.1 --camera 0,0,20 --target 0,0,0 --size 100 --background 000 --out a.png',
    );
    const { data } = PNG.sync.read(bytes('a.png'));
    // At a depth d, a unit is 50 / tan(20°) / d pixels.
    const at = (x, y) => [...data.subarray(4 * (100 * y + x), 4 * (100 * y + x) + 3)];
    const [front, behind, sky] = [at(65, 50), at(37, 50), at(50, 5)];
    expect(front[0] - front[1]).toBeGreaterThan(150);
    expect(behind).toEqual(at(50, 50).map((part) => expect.closeTo(part, -1.3)));
    expect([behind[1] > 30, sky]).toEqual([true, [0, 0, 0]]);
  });
});

describe('the camera that is fitted to a scene', () => {
  const DOT = { bursts: [{ count: 1 }], lifetime: 'forever', size: 2, color: '#f00' };

  async function picture(emitter, colliders, { dimensions, ...options } = {}) {
    const { path, bytes } = workspace();
    const warnings = [];
    await renderEffect(
      { dimensions, emitters: [{ ...DOT, ...emitter, modules: [{ type: 'collision', providers: true }] }] },
      {
        scene: { colliders },
        seconds: 0.1,
        size: [120, 120],
        background: 'black',
        out: path('a.png'),
        onWarning: ({ message }) => warnings.push(message),
        ...options,
      },
    );
    const { data } = PNG.sync.read(bytes('a.png'));
    const where = (matches) => [...Array(120 * 120).keys()].filter((at) => matches(data[4 * at], data[4 * at + 1]));
    const grey = where((_, green) => green > 20);
    const isCutOff = grey.some((at) => [at % 120, Math.floor(at / 120)].some((part) => part % 119 === 0));
    return { red: where((red, green) => red > green + 60).length, grey: grey.length, isCutOff, warnings };
  }

  test.each([
    { type: 'box', size: [4, 2, 3], rotation: [0, 30, 20] },
    { type: 'sphere', scale: 2 },
    { type: 'capsule', height: 5 },
    { type: 'mesh', positions: [0, 0, 0, 4, 0, 0, 0, 3, 1] },
    { type: 'heightfield', heights: [0, 1, 0, 0], columns: 2, cellSize: [4, 2] },
  ])('shows a $type that the particles are flying to', async (solid) => {
    const { red, grey, isCutOff } = await picture({ position: [20, 8, 0] }, [{ ...solid, position: [35, 0, 0] }]);
    // Terrain is solid all the way down.
    expect([red > 0, grey > 20, isCutOff && solid.type !== 'heightfield']).toEqual([true, true, false]);
  });

  test('shows the whole of a flat tile map', async () => {
    const map = { type: 'tileGrid', tiles: [1, 0, 0, 1], columns: 2, tileSize: 3, position: [30, 0] };
    const { red, grey, isCutOff } = await picture({ position: [20, 8] }, [map], { dimensions: 2 });
    expect([red > 0, grey > 20, isCutOff]).toEqual([true, true, false]);
  });

  test('does not lose the particles in a vast level', async () => {
    const floor = { type: 'box', size: [1000, 1, 1000], position: [0, -2, 0] };
    expect((await picture({}, [floor, { type: 'sphere', position: [400, 0, 0] }])).red).toBeGreaterThan(500);
  });

  test('goes round a wall, and warns if it is told to stay behind it', async () => {
    const wall = [{ type: 'box', size: [50, 50, 0.1], position: [0, 0, 1.5] }];
    const [free, held] = [await picture({}, wall), await picture({}, wall, { view: [0, 0] })];
    expect([free.red > 100, free.warnings, held.red]).toEqual([true, [], 0]);
    expect(held.warnings).toEqual([expect.stringContaining('hides the particles')]);
  });
});

describe("a plugin's measure", () => {
  const plugin = (body) =>
    workspace({ 'own.mjs': `export function measure({ world, events, varied }) { ${body} }` }).path('own.mjs');
  const vary = { 'emitters[0].position[1]': [5, 20] };

  test('sees the world and the events, and its numbers become columns', async () => {
    const body =
      'return { impact: -events.landings[0].velocity[1], dead: events.deaths.length, end: world.time, none: NaN };';
    const rows = await sweep(HAIL, { vary, seconds: 3, plugins: [plugin(body)], jobs: 2 });
    expect(rows.map((row) => Object.entries(row).slice(-4))).toEqual(
      [10, 20].map((speed) => [
        ['impact', expect.closeTo(speed, 1)],
        ['dead', 400],
        ['end', expect.closeTo(3, 6)],
        ['none', null],
      ]),
    );
  });

  test.each([
    ['throw new Error("oops");', /run 0 .*measure failed: oops/],
    ['return { a: "1" };', /"a" is "1", not a number/],
    ['return { count: 1 };', /"count", which is a column already/],
    ['return { [Object.values(varied)[0]]: 1 };', /gives "20" in run 1/],
  ])('is refused clearly: %s', async (body, message) => {
    expect(await refusalOf(sweep(HAIL, { vary, plugins: [plugin(body)] }))).toMatch(message);
  });
});

test('a report charts each measure against each setting, maps the landings, and keeps names as text', async () => {
  const name = '</title><script>alert(1)</script>&amp;';
  const scene = { colliders: [{ type: 'sphere', name, radius: 2 }] };
  const { path, text } = workspace();
  const vary = { 'emitters[0].position[1]': [5, 10], 'emitters[0].name': [name, 'b'] };
  await sweepEffect({ ...HAIL, name }, { vary, scene, seeds: 2, seconds: 2, jobs: 1, report: path('study.html') });
  const { document } = parseHTML(text('study.html'));
  const texts = (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent);
  expect([texts('h1'), texts('script, [src], [href], link')]).toEqual([[name], []]);
  expect(text('study.html').includes('<script')).toBe(false);
  expect(texts('h2').slice(0, 3)).toEqual(['Landings', ...Object.keys(vary).map((path) => `By ${path}`)]);
  expect(texts('figcaption').filter((caption) => caption === `hits.${name}`)).toHaveLength(2);
  expect(document.querySelectorAll('svg[aria-label=Landings] circle')).toHaveLength(8 * 400);
  const figure = [...document.querySelectorAll('figure')].find(
    ({ firstChild }) => firstChild.textContent === 'landingTimeMax',
  );
  const lowest = [...figure.querySelectorAll('circle title')].map(({ textContent }) => Number.parseFloat(textContent));
  expect(lowest.slice(0, 4)).toEqual([1, 1, Math.SQRT2, Math.SQRT2].map((time) => expect.closeTo(time, 2)));
});

test("a point cloud's colours are read as colours", async () => {
  const { path, bytes } = workspace();
  await runEffect({ emitters: [{ bursts: [{ count: 2 }], color: '#ff800040' }] }, { seconds: 0.1, out: path('a.ply') });
  const { color } = new PLYLoader().parse(Uint8Array.from(bytes('a.ply')).buffer).attributes;
  // The loader takes them from sRGB to linear light.
  expect([color.getX(1), color.getY(1), color.getZ(1)]).toEqual([1, 0.216, 0].map((part) => expect.closeTo(part, 2)));
  expect(bytes('a.ply').toString('latin1')).toMatch(/float colorR\n.*uchar alpha\nend_header/s);
  expect(bytes('a.ply').at(-1)).toBe(0x40);
});

describe('air resistance', () => {
  const [G, K] = [9.81, 0.01];
  const shot = (direction, speed, modules = []) => ({
    emitters: [
      {
        bursts: [{ count: 1 }],
        lifetime: 'forever',
        direction,
        speed,
        acceleration: [0, -G, 0],
        followWind: true,
        modules: [{ type: 'airResistance', coefficient: K }, ...modules],
      },
    ],
  });

  test('gives the terminal speed and the height of a vertical shot that theory does', async () => {
    const terminal = Math.sqrt(G / K);
    const [early, late] = await Promise.all(
      [30, 31].map(async (seconds) => (await sweep(shot([0, 1, 0], 0), { seconds }))[0]),
    );
    expect((early.centroidY - late.centroidY) / terminal).toBeCloseTo(1, 2.5);
    const [top] = await sweep(shot([0, 1, 0], 80), { seconds: (terminal / G) * Math.atan(80 / terminal) });
    expect(top.centroidY / (Math.log(1 + (80 / terminal) ** 2) / (2 * K))).toBeCloseTo(1, 2);
  });

  test('lands a slanting shot in a cross-wind within 0.5% of a Runge-Kutta solution', async () => {
    const wind = [-3, 0, 12];
    const slope = ([, , , ...velocity]) => {
      const relative = velocity.map((part, axis) => part - wind[axis]);
      return [...velocity, ...relative.map((part, axis) => -K * Math.hypot(...relative) * part - (axis === 1 ? G : 0))];
    };
    const ahead = (state, rates, dt) => state.map((part, i) => part + rates[i] * dt);
    const dt = 1e-4;
    let [state, time] = [[0, 0, 0, 80, 60, 0], 0];
    for (; state[1] >= 0; time += dt) {
      const a = slope(state);
      const b = slope(ahead(state, a, dt / 2));
      const c = slope(ahead(state, b, dt / 2));
      const d = slope(ahead(state, c, dt));
      state = ahead(
        state,
        a.map((_, i) => (a[i] + 2 * b[i] + 2 * c[i] + d[i]) / 6),
        dt,
      );
    }
    const [row] = await sweep(shot([4, 3, 0], 100, [GROUND]), { wind, seconds: 60, until: 'finished' });
    const errors = [row.landingXMean / state[0], row.landingZMean / state[2], row.landingTimeMean / time].map((ratio) =>
      Math.abs(ratio - 1),
    );
    expect(Math.max(...errors)).toBeLessThan(0.005);
  });
});

describe('heavy work', () => {
  test.each(['alpha', 'additive', 'screen', 'multiply'])(
    'heavy overdraw with %s says so, shows progress, and looks as it should',
    async (blend) => {
      const { path, bytes } = workspace();
      const count = 30_000;
      const effect = { emitters: [{ bursts: [{ count }], size: 2, color: [0.5, 1, 0, 2 / 255], render: { blend } }] };
      const [warnings, done] = [[], new Set()];
      const camera = { camera: [0, 0, 5], target: [0, 0, 0], fov: 30, size: [400, 400], background: '4040c0' };
      await renderEffect(effect, {
        ...camera,
        seconds: 0.1,
        out: path('a.png'),
        onWarning: ({ code }) => warnings.push(code),
        onProgress: (steps) => done.add(steps),
      });
      expect([warnings, done.size > 50]).toEqual([['approximated'], true]);
      // So many layers saturate all but the rim of the disc, whose radius is 149 pixels.
      const { data } = PNG.sync.read(bytes('a.png'));
      const at = (x) => [...data.subarray(4 * (400 * 200 + x), 4 * (400 * 200 + x) + 3)];
      const inside = { alpha: [128, 255, 0], additive: [255, 255, 192], screen: [255, 255, 192], multiply: [0, 64, 0] }[
        blend
      ];
      for (const x of [70, 200, 330]) expect(at(x)).toEqual(inside.map((part) => expect.closeTo(part, -0.5)));
      for (const x of [40, 360]) expect(at(x)).toEqual([64, 64, 192]);
    },
  );

  test.skipIf(process.platform === 'win32')('Ctrl-C breaks into a prewarm that would never end', async () => {
    const { shell, list } = workspace({
      'a.json': { emitters: [{ rate: 1, prewarm: 5, modules: [{ type: 'test.stall' }] }] },
      'stall.mjs':
        "export default { type: 'test.stall', update() { process.kill(process.pid, 'SIGINT'); for (;;); } };",
    });
    const { code, stderr } = await shell('motes render a.json --plugin stall.mjs --out a.png');
    expect([code, stderr, list()]).toEqual([130, 'motes: interrupted.\n', ['a.json', 'stall.mjs']]);
  });
});
