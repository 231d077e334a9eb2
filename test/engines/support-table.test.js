// The manual's table says "Yes" exactly where a renderer gives no warning.
import { readFileSync } from 'node:fs';
import { ParticleWorld } from 'motes';
import { expect, test } from 'vitest';
import { supportChecker } from '../../bindings/render/support.ts';

const GROUND = [{ type: 'collision', ground: 0 }];
const OWN_MESH = { mode: 'mesh', mesh: 'brick' };
const FADE = [
  [0, '#fff'],
  [1, [1, 1, 1, 0]],
];
const EMITTERS = {
  'Built-in sprites': { render: { texture: 'builtin:smoke' } },
  'Trails, ribbons': { modules: [{ type: 'trail' }], render: { mode: 'ribbon' } },
  'Scale, pivot': { scale: [1, 2], render: { pivot: [0, 1] } },
  'Oriented quads': { render: { mode: 'oriented' } },
  'Solids, vertices': { render: { mode: 'mesh' } },
  'Your own meshes': { color: [1, 0, 0], render: OWN_MESH },
  'Fading them': { modules: [{ type: 'colorOverLife', gradient: FADE }], render: OWN_MESH },
  order: { render: { order: 1 } },
  intensity: { render: { intensity: 2 } },
  erosion: { render: { erosion: 1 } },
  frameBlend: { render: { texture: 'builtin:flame', frameBlend: true } },
  nearFade: { render: { nearFade: 1 } },
  softness: { modules: GROUND, render: { softness: 1 } },
  lit: { render: { lit: true } },
  material: { render: { material: 'scan' } },
};

const page = readFileSync(new URL('../../docs/drawing.md', import.meta.url), 'utf8').replaceAll('`', '');
const [[, ...renderers], , ...rows] = page
  .match(/^\| Setting +\| three\.js.*?\n\n/ms)[0]
  .trim()
  .split('\n')
  .map((line) => line.split(/ *\| */).slice(1, -1));

function warns(renderer, settings) {
  const codes = [];
  const [emitter] = new ParticleWorld().add({ emitters: [settings] }).emitters;
  supportChecker(renderer, ({ code }) => codes.push(code))(emitter);
  return codes.includes('unsupported-setting');
}

test('the table has every setting', () => expect(rows.map(([name]) => name)).toEqual(Object.keys(EMITTERS)));

test.each(rows)('%s', (name, ...cells) => {
  expect(renderers.map((renderer) => warns(renderer, EMITTERS[name]))).toEqual(
    cells.map((cell) => !/Yes|3D/.test(cell)),
  );
  expect(warns('motes/webgl in 2D', EMITTERS[name])).toBe(cells[renderers.indexOf('motes/webgl')] !== 'Yes');
});
