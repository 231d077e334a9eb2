import { builtInModules, effectFields, emitterFields } from 'motes';
import { expect, test } from 'vitest';
import { descriptionsIn, evaluateTables, withoutTooltips } from '../../tools/tooltips.js';
import { bundleOf } from './support.js';

const withoutFunctions = (module) =>
  Object.fromEntries(Object.entries(module).filter(([, value]) => typeof value !== 'function'));

test('the exported descriptors are those of the sources, whole', async () => {
  const sources = await evaluateTables();
  expect(builtInModules).toStrictEqual(sources.builtInModules.map(withoutFunctions));
  expect(emitterFields).toStrictEqual(sources.emitterFields);
  expect(effectFields).toStrictEqual(sources.effectFields);
  expect(effectFields.emitters.item.fields).toBe(emitterFields);
  expect(emitterFields.speed).toMatchObject({ description: 'The speed at launch.', unit: 'units/s', slider: [0, 50] });
});

test('a program that only imports ParticleWorld carries no tooltips and no text reader', async () => {
  const descriptions = descriptionsIn({ builtInModules, effectFields });
  const found = (bundle) => descriptions.filter((text) => bundle.includes(text));
  const [lean, whole] = await Promise.all(
    ['ParticleWorld', 'builtInModules, effectFields, parseEffect'].map((names) => bundleOf(names)),
  );
  expect(found(whole).length).toBeGreaterThan(150);
  expect(found(lean)).toEqual([]);
  for (const text of ['slider:[', 'units/s', 'not valid JSON']) {
    expect(whole).toContain(text);
    expect(lean).not.toContain(text);
  }
});

test('blanking leaves settings that share a name with a tooltip, and moves nothing', () => {
  const source = `({
    description: 'A module.',
    unit: field('m', 'How ' +
      'far.', { unit: 'units', min: 0, slider: [0, 1] }),
    packed: { unit: 1, error: 'Too far.' },
  })`;
  const blanked = withoutTooltips(source, new Set(['How far.']));
  expect(new Function('field', `return ${blanked}`)((...all) => all)).toEqual({
    unit: ['m', '', { min: 0 }],
    packed: { unit: 1, error: 'Too far.' },
  });
  expect(blanked.split('\n').map((line) => line.indexOf('min'))).toEqual(
    source.split('\n').map((line) => line.indexOf('min')),
  );
});
