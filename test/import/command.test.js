import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseEffect } from 'motes';
import { fromQuarks } from 'motes/import';
import { PNG } from 'pngjs';
import { afterAll, expect, test } from 'vitest';
import { saved as savedQuarks, system } from './quarks-files.js';
import { asset, guid, legacyMaterial, prefab, reference, unityFile } from './unity-files.js';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const TORCH = fileURLToPath(new URL('fixtures/torch.rbxmx', import.meta.url));
const PIXI = '{ "lifetime": { "min": 1, "max": 1 }, "frequency": 0.1, "scale": { "start": 2, "end": 2 } }';

const cwd = mkdtempSync(join(tmpdir(), 'motes-import-'));
afterAll(() => rmSync(cwd, { recursive: true }));

const motesImport = (args, input) =>
  spawnSync(process.execPath, [CLI, 'import', ...args], { cwd, input, encoding: 'utf8' });
const saved = (name) => readFileSync(join(cwd, name), 'utf8');

test('a model becomes an effect file, and its warnings are listed', () => {
  const { status, stdout, stderr } = motesImport([TORCH, '--out', 'torch.json', '--json']);
  expect(status).toBe(0);
  expect(parseEffect(saved('torch.json')).emitters).toHaveLength(3);
  expect(JSON.parse(stdout)).toMatchObject({ format: 'rbxmx', emitters: 3, warnings: [{ code: 'not-imported' }, {}] });
  expect(stderr).toContain('torch.rbxmx: Torch.Head.Glow');
});

test('a Pixi config in UTF-16 goes through a pipe', () => {
  const args = ['-', '--out', '-', '--texture', 'a.png', '--texture-size', '16'];
  const { stdout, stderr } = motesImport(args, Buffer.from(`\uFEFF${PIXI}`, 'utf16le'));
  expect(JSON.parse(stdout).emitters[0]).toMatchObject({ size: 32, render: { texture: 'a.png' } });
  expect(stderr).toBe('');
});

test("a Pixi config's sizes come from the images beside it, or from a table", () => {
  mkdirSync(join(cwd, 'pack/images'), { recursive: true });
  writeFileSync(join(cwd, 'pack/images/a.png'), PNG.sync.write(new PNG({ width: 12, height: 3 })));
  const behaviors = [{ type: 'textureRandom', config: { textures: ['images/a.png', 'b.png'] } }];
  writeFileSync(join(cwd, 'pack/fire.json'), JSON.stringify({ lifetime: { min: 1, max: 1 }, behaviors }));
  const { stdout } = motesImport(['pack/fire.json', '--out', '-', '--texture-size', 'b.png=36']);
  expect(JSON.parse(stdout).emitters[0]).toMatchObject({
    size: 12,
    modules: [{ sizes: [1, 3] }],
    render: { texture: ['pack/images/a.png', 'b.png'] },
  });
});

test('an older three.quarks file keeps its fade only with --as-saved', () => {
  const color = { type: 'ColorRange', a: { r: 1, g: 0, b: 0, a: 1 }, b: { r: 0, g: 0, b: 1, a: 1 } };
  const { ps } = savedQuarks([system()]).object.children[0];
  Object.assign(ps, {
    version: '1.0',
    material: undefined,
    instancingGeometry: undefined,
    behaviors: [{ type: 'ColorOverLife', color }],
  });
  const [usual, asSaved] = [[], ['--as-saved']].map((flags) =>
    JSON.parse(motesImport(['-', '--out', '-', ...flags], JSON.stringify(ps)).stdout),
  );
  expect(usual).toEqual(fromQuarks({ ...ps, version: '3.0' }).effect);
  expect(asSaved).toEqual(fromQuarks(ps, { asSaved: true }).effect);
  expect(asSaved).not.toEqual(usual);
});

test("a Unity prefab's material and image are found in its project, or in --assets", () => {
  const files = {
    'Game/Assets/Prefabs/Fire.prefab': prefab({}, { m_Materials: [reference(2100000, guid('a'))] }),
    ...asset(
      'Game/Assets/Looks/Fire.mat',
      guid('a'),
      unityFile([21, 2100000, 'Material', legacyMaterial(200, guid('b'))]),
    ),
    ...asset('Game/Assets/Art/fire.tga', guid('b'), 'not for browsers'),
    'Game/Assets/Art/fire.png': 'its stand-in',
  };
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), contents);
  }
  const found = motesImport(['Game/Assets/Prefabs/Fire.prefab', '--out', '-', '--strict']);
  expect(JSON.parse(found.stdout).emitters[0].render).toEqual({
    texture: 'Game/Assets/Art/fire.png',
    blend: 'additive',
  });
  const piped = motesImport(['-', '--out', '-', '--assets', 'Game'], files['Game/Assets/Prefabs/Fire.prefab']);
  expect(piped.stdout).toBe(found.stdout);
});

test.each([
  [['--strict'], PIXI, 1, '--texture-size'],
  [[], '{ "Rate": "fast" }', 1, '<stdin>: Rate: expected a number'],
  [['--texture-size', '0'], PIXI, 2, '--texture-size'],
  [['--parent-size', '1,1,1'], PIXI, 2, 'does not apply to a Pixi config'],
])('%j on %s fails, and leaves the output as it was', (args, input, status, words) => {
  writeFileSync(join(cwd, 'kept.json'), 'kept');
  expect(motesImport(['-', '--out', 'kept.json', ...args], input)).toMatchObject({
    status,
    stderr: expect.stringContaining(words),
  });
  expect(saved('kept.json')).toBe('kept');
});
