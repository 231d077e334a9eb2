// Draws the manual's pictures of the presets and the modules with the built package: `node tools/pictures.js`.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import jpeg from 'jpeg-js';
import { renderEffect } from 'motes/node';
import * as presets from 'motes/presets';
import { PNG } from 'pngjs';
import { EXAMPLES } from './module-examples.js';

/** @typedef {Omit<import('motes/node').RenderOptions, 'out'>} View */

/** @type {Record<string, View>} */
const PRESET_VIEWS = {
  campfire: { seconds: 2, camera: [0, 1.2, 3.2], target: [0, 0.95, 0] },
  blast: { seconds: 0.3, camera: [0, 4, 12], target: [0, 1.7, 0] },
  magic: { seconds: 1, camera: [0, 2.6, 4.4], target: [0, 0.9, 0] },
  torch: { seconds: 1, camera: [0, 0.4, 1.5], target: [0, 0.35, 0] },
  lightning: { seconds: 0.15, zoom: 1.2 },
  confetti: { seconds: 0.6 },
  coins: { seconds: 0.5 },
  galaxy: { seconds: 0.05, zoom: 1.1 },
  fountain: { view: [0, 8] },
  muzzleFlash: { seconds: 1 / 30, view: [60, 15] },
  tracers: { seconds: 1.03, camera: [1.5, 0.8, 1], target: [0, 0, -6] },
  rain: { camera: [0, 1.5, 8], target: [0, 1.5, 0] },
  snow: { camera: [0, 1.5, 8], target: [0, 1.5, 0] },
};

const scratch = mkdtempSync(join(tmpdir(), 'motes-pictures-'));
try {
  for (const folder of ['presets', 'modules']) mkdirSync(`docs/images/${folder}`, { recursive: true });
  await draw(
    'galaxy',
    presets.galaxy,
    { size: [1440, 810], seconds: 0.05, view: [0, 42], target: [0, 0, 450], zoom: 1.4 },
    86,
  );
  for (const [name, preset] of Object.entries(presets))
    await draw(`presets/${name}`, preset, { size: [400, 300], ...PRESET_VIEWS[name] }, 80);
  for (const [type, { fields, before = [], scene, view }] of Object.entries(EXAMPLES)) {
    if (!scene) continue;
    const emitter = /** @type {import('motes').EmitterDefinition} */ ({
      ...scene,
      color: '#4890ff70',
      render: { blend: 'additive' },
      modules: [...before, { type, ...fields }],
    });
    await draw(`modules/${type}`, { emitters: [emitter] }, { size: [300, 200], view: view ?? [25, 25] }, 75);
  }
} finally {
  rmSync(scratch, { recursive: true });
}

/** @param {string} name @param {import('motes').EffectDefinition} effect @param {View} options @param {number} quality */
async function draw(name, effect, options, quality) {
  const out = join(scratch, 'picture.png');
  await renderEffect(effect, { out, ...options });
  writeFileSync(`docs/images/${name}.jpg`, jpeg.encode(PNG.sync.read(readFileSync(out)), quality).data);
}
