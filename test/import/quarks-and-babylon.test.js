// What the two libraries cannot be asked without a renderer, and the files that they refuse or misread.

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ParticleWorld, parseEffect } from 'motes';
import { fromBabylon, fromQuarks, importEffect } from 'motes/import';
import { PNG } from 'pngjs';
import * as THREE from 'three';
import * as Q from 'three.quarks';
import { describe, expect, onTestFinished, test } from 'vitest';
import { expectNear } from '../modules/support.js';
import { saved as savedBabylon } from './babylon-files.js';
import { between, bezier, constant, saved, system, vector } from './quarks-files.js';

const png = (width, height) => PNG.sync.write(new PNG({ width, height }));
const places = ({ warnings }) => warnings.map(({ code, path }) => `${code} ${path}`);
const quarks = (settings, changes) => {
  const json = saved([system(settings)]);
  Object.assign(json.object.children[0].ps, changes);
  return json;
};
const babylon = (changes) => ({ ...savedBabylon(() => {}), ...changes });

describe('three.quarks', () => {
  const PS = 'object.children[0].ps';

  test.each([
    [{ emissionOverTime: between(5, 9) }, {}, `approximated ${PS}.emissionOverTime`],
    [{ behaviors: [new Q.Noise(constant(1), constant(1))] }, {}, `approximated ${PS}.behaviors[0]`],
    [
      { behaviors: [new Q.TurbulenceField(vector(1, 1, 1), 2, vector(1, 1, 1), vector(1, 1, 1))] },
      {},
      `approximated ${PS}.behaviors[0]`,
    ],
    [{ behaviors: [new Q.ChangeEmitDirection(constant(1))] }, {}, `approximated ${PS}.behaviors[0]`],
    [
      { renderMode: Q.RenderMode.Trail, rendererEmitterSettings: { startLength: constant(9) } },
      {},
      `approximated ${PS}.renderMode`,
    ],
    [{ looping: true, duration: 0.33, startSize: bezier(1, 2, 3, 4) }, {}, `approximated ${PS}.duration`],
    [
      { looping: true, duration: 0.33, startSize: bezier(1, 2, 3, 4), emissionOverTime: constant(25) },
      { emissionBursts: [] },
      `approximated ${PS}.emissionOverTime`,
    ],
    [
      { shape: new Q.SphereEmitter(), startSpeed: constant(-1) },
      { version: '1.0' },
      `approximated ${PS}.shape.thickness`,
    ],
    [
      { behaviors: [new Q.OrbitOverLife(between(1, 2))] },
      { version: '1.0' },
      `approximated ${PS}.behaviors[0].orbitSpeed`,
    ],
    [{}, { behaviors: [{ type: 'Plugin' }] }, `not-imported ${PS}.behaviors[0]`],
    [{}, { shape: { type: 'star' } }, `not-imported ${PS}.shape`],
    [{}, { duration: null }, `approximated ${PS}.duration`],
    [{}, { emissionOverTime: null }, `approximated ${PS}.emissionOverTime`],
    [{}, { sparkle: 1 }, `not-imported ${PS}.sparkle`],
  ])('warns with a path: case %#', (settings, changes, place) => {
    expect(places(fromQuarks(quarks(settings, changes), { asSaved: true }))).toEqual([place]);
  });

  test('drops a cycle of children', () => {
    const json = quarks();
    const [{ uuid, ps }] = json.object.children;
    ps.behaviors = [{ type: 'EmitSubParticleSystem', subParticleSystem: uuid }];
    expect(places(fromQuarks(json))).toEqual([`not-imported ${PS}.behaviors[0]`]);
  });

  test('reads the older form', () => {
    const color = (r, a) => ({ r, g: 0, b: 0, a });
    const functions = [{ start: 0, function: { type: 'ColorRange', a: color(1, 1), b: color(0, 0) } }];
    const json = quarks(
      {},
      { material: undefined, version: undefined, texture: 't', blending: 2, renderMode: 1, speedFactor: 0.2 },
    );
    Object.assign(json.object.children[0].ps, {
      startLife: 100,
      emissionBursts: [{ time: 0, count: 7 }],
      behaviors: [{ type: 'ColorOverLife', color: { type: 'Gradient', functions } }],
    });
    Object.assign(json, { textures: [{ uuid: 't', image: 'i' }], images: [{ uuid: 'i', url: 'a.png' }] });
    const { effect, warnings, format } = importEffect(JSON.stringify(json), {
      images: { 'a.png': { url: 'art/a.png' } },
      asSaved: true,
    });
    expect([format, warnings]).toEqual(['quarks', []]);
    expect(effect.emitters[0]).toMatchObject({
      bursts: [{ count: 7 }],
      render: { texture: 'art/a.png', blend: 'additive', stretch: 0.2, stretchBySize: true },
    });
    // A streak was centred, and a whole sprite long at rest.
    expect(Object.keys(effect.emitters[0].render)).not.toContain('pivot');
    expect(Object.keys(effect.emitters[0].render)).not.toContain('stretchLength');
    expect(effect.emitters[0].modules.at(-1).gradient).toEqual([
      [0, '#ff0000'],
      [1, '#00000000'],
    ]);
  });

  const FADE = {
    gradient: [
      [0, '#ff0000'],
      [1, '#0000ff00'],
    ],
  };
  const CHOICE = {
    otherGradient: [
      [0, '#0000ff00'],
      [1, '#0000ff00'],
    ],
  };
  const UNSURE = [`approximated ${PS}.behaviors[0].color`];
  test.each([
    ['0.7', { version: undefined, blending: 2 }, FADE, []],
    ['0.8', { version: '1.0' }, FADE, []],
    ['early 0.10', { version: '2.0', shape: { type: 'point' }, speedFactor: 0 }, FADE, []],
    ['late 0.10 or early 0.11', { version: '2.0', shape: { type: 'point' } }, FADE, UNSURE],
    ['late 0.11', { version: '2.0' }, CHOICE, UNSURE],
    ['0.17', { version: '3.0' }, CHOICE, []],
  ])('a ColorRange over life from %s is a choice or, with asSaved, what it was then', (_, form, module, warnings) => {
    const color = { type: 'ColorRange', a: { r: 1, g: 0, b: 0, a: 1 }, b: { r: 0, g: 0, b: 1, a: 0 } };
    const json = quarks({}, { ...form, startLife: 100, behaviors: [{ type: 'ColorOverLife', color }] });
    expect(fromQuarks(json).effect.emitters[0].modules.at(-1)).toMatchObject(CHOICE);
    const imported = fromQuarks(json, { asSaved: true });
    expect(imported.effect.emitters[0].modules.at(-1)).toMatchObject(module);
    expect(places(imported)).toEqual(warnings);
  });

  test.each([
    new THREE.BoxGeometry(1, 2, 3),
    new THREE.SphereGeometry(2, 7, 5, 0.3, 4, 0.2, 2),
    new THREE.CylinderGeometry(1, 2, 3, 7, 2, false, 0.5, 4),
    new THREE.ConeGeometry(1, 2, 5),
    new THREE.RingGeometry(1, 2, 6, 1, 1, 3),
    new THREE.TorusGeometry(2, 0.5, 5, 6, 4),
    new THREE.BufferGeometry().copy(new THREE.TetrahedronGeometry()),
  ])('builds a $type as three.js does', (geometry) => {
    // Sums over the triangles that do not depend on how a surface is cut up: area vector, volume, and uv by area.
    const moments = ({ positions, indices = positions.slice(0, positions.length / 3).map((_, i) => i), uvs }) => {
      const sums = Array(6).fill(0);
      for (let at = 0; at < indices.length; at += 3) {
        const corners = indices.slice(at, at + 3);
        const [a, b, c] = corners.map((i) => new THREE.Vector3().fromArray(positions, 3 * i));
        const area = b.clone().sub(a).cross(c.clone().sub(a));
        const uv = [0, 1].map((part) => corners.reduce((sum, i) => sum + uvs[2 * i + part], 0) * area.length());
        for (const [i, term] of [...area, area.dot(a), ...uv.map((each) => each / 100)].entries()) sums[i] += term;
      }
      return sums;
    };
    const { mesh } = fromQuarks(
      quarks({
        renderMode: Q.RenderMode.Mesh,
        instancingGeometry: geometry,
        material: new THREE.MeshBasicMaterial({
          map: Object.assign(new THREE.DataTexture(new Uint8Array(4)), { name: 'a.png', flipY: true }),
        }),
      }),
    ).effect.emitters[0].render;
    const { position, uv } = geometry.attributes;
    const theirs = {
      positions: [...position.array],
      uvs: [...uv.array],
      indices: geometry.index ? [...geometry.index.array] : undefined,
    };
    expectNear(moments(mesh), moments(theirs), 0.05);
  });
});

describe('Babylon.js', () => {
  test.each([
    [{ limitVelocityGradients: [{ gradient: 0, factor1: 1 }] }, 'approximated limitVelocityGradients'],
    [{ noiseTexture: { size: 256 } }, 'approximated noiseTexture'],
    [{ preWarmCycles: 50, preWarmStepOffset: 10 }, 'approximated preWarmStepOffset'],
    [{ preWarmCycles: 50, capacity: 5 }, 'approximated preWarmStepOffset'],
    [{ blendMode: 4 }, 'approximated blendMode'],
    [{ color1: [4, 2, 1, 1] }, 'approximated color1'],
    [{ particleEmitterType: { type: 'MeshParticleEmitter', meshId: 'a' } }, 'not-imported particleEmitterType'],
    [{ textureName: 'a.png', isAnimationSheetEnabled: true }, 'approximated spriteCellWidth'],
    [{ animations: [{}] }, 'not-imported animations'],
    [{ updateSpeed: null }, 'approximated updateSpeed'],
    [{ gravity: [0, null, 0] }, 'approximated gravity[1]'],
    [{ color1: null }, 'approximated color1'],
    [{ sparkle: 1 }, 'not-imported sparkle'],
  ])('warns of %j', (changes, place) => {
    expect(places(fromBabylon(babylon(changes)))).toEqual([place]);
  });

  test('mirrors Z unless told to keep it', () => {
    const json = babylon({ emitter: [1, 2, 3], gravity: [0, 0, 5] });
    expect(fromBabylon(json).effect.emitters[0]).toMatchObject({ position: [1, 2, -3], acceleration: [0, 0, -5] });
    expect(fromBabylon(json, { keepZ: true }).effect.emitters[0]).toMatchObject({
      position: [1, 2, 3],
      acceleration: [0, 0, 5],
    });
  });

  test('a blend that ignores alpha gets solid particles, which the opacity can fade', () => {
    const world = new ParticleWorld();
    const clear = { color1: [1, 1, 1, 0], color2: [1, 1, 1, 0.3], colorDead: [0, 0, 0, 0] };
    const effect = world.add(fromBabylon(babylon({ ...clear, textureName: 'a.png', manualEmitCount: 1 })).effect);
    effect.opacity = 0.4;
    world.step(0.1);
    expect([effect.emitters[0].settings.render.alphaFrom, effect.emitters[0].instances().color[3]]).toEqual([
      'none',
      102,
    ]);
    world.dispose();
  });

  const sheet = { isAnimationSheetEnabled: true, spriteCellWidth: 8, spriteCellHeight: 4, invertY: false };

  test('measures an embedded sheet', () => {
    const textureName = `data:image/png;base64,${png(24, 8).toString('base64')}`;
    const { effect, warnings } = fromBabylon({ systems: [babylon({ ...sheet, textureName })] });
    expect(warnings).toEqual([]);
    expect(effect.emitters[0].modules.at(-1)).toMatchObject({ columns: 3, rows: 2 });
  });

  test('the command finds and measures an image beside the file', () => {
    const folder = mkdtempSync(join(tmpdir(), 'motes-babylon-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    mkdirSync(join(folder, 'in'));
    writeFileSync(join(folder, 'in/fire.png'), png(40, 4));
    writeFileSync(
      join(folder, 'in/set.json'),
      JSON.stringify(babylon({ ...sheet, textureName: 'textures/fire.png', emitter: [0, 0, 2] })),
    );
    const cli = new URL('../../dist/cli.js', import.meta.url).pathname;
    execFileSync(process.execPath, [cli, 'import', 'in/set.json', '--out', 'fire.json', '--strict', '--keep-z'], {
      cwd: folder,
      stdio: 'pipe',
    });
    const [emitter] = JSON.parse(readFileSync(join(folder, 'fire.json'), 'utf8')).emitters;
    expect(emitter).toMatchObject({ position: [0, 0, 2], render: { texture: 'in/fire.png' } });
    expect(emitter.modules.at(-1)).toMatchObject({ columns: 5, rows: 1 });
  });
});

test.each([
  ['a newer three.quarks', JSON.stringify(quarks({}, { version: '4.0' })), 'unsupported-version', /4\.0 is newer/],
  [
    'a node graph',
    '{ "customType": "BABYLON.NodeParticleSystemSet", "blocks": [] }',
    'unsupported-version',
    /Node Particle Editor/,
  ],
  ['a scene with no emitter', '{ "object": { "type": "Group" } }', 'invalid-value', /no ParticleEmitter/],
  ['half a file', JSON.stringify(quarks()).slice(0, 400), 'syntax', /cut short/],
  ['a compressed file', '\x1f\x8b\b\0', 'syntax', /binary or compressed/],
  [
    'a word for a number',
    JSON.stringify(babylon({ emitRate: 'many' })),
    'invalid-value',
    /^emitRate: expected a number/,
  ],
])('%s is refused with its cause', (_, text, code, message) => {
  expect(() => importEffect(text)).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
});

test('an image of 1 MB that 20 emitters share is embedded once, and reaches each of them', () => {
  const url = `data:image/png;base64,${'A'.repeat(1_400_000)}`;
  const trail = { renderMode: Q.RenderMode.Trail, rendererEmitterSettings: { startLength: constant(9) } };
  const json = saved(Array.from({ length: 20 }, (_, i) => system({ emissionBursts: [], ...(i === 0 && trail) })));
  Object.assign(json, { textures: [{ uuid: 't', image: 'i' }], images: [{ uuid: 'i', url }] });
  for (const material of json.materials) material.map = 't';
  const text = JSON.stringify(importEffect(JSON.stringify(json)).effect);
  expect(text.length).toBeLessThan(1.1 * url.length);

  const world = new ParticleWorld();
  const { emitters } = world.add(parseEffect(text));
  emitters[1].set({ rate: 5 });
  emitters[2].set({ render: { texture: 'embedded:1', blend: 'screen' } });
  expect(emitters.filter(({ settings }) => settings.render.texture === url)).toHaveLength(20);
  expect(emitters[0].settings.modules.at(-1).texture === url).toBe(true);
  world.dispose();
});
