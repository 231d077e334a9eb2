import { ParticleWorld, parseEffect } from 'motes';
import { describe, expect, it } from 'vitest';
import { refusal } from '../support.js';

const EFFECT = {
  version: 1,
  name: 'Fontaine à eau',
  emitters: [
    {
      name: 'Water',
      rate: 1500,
      loop: true,
      space: 'local',
      lifetime: { min: 1.5, max: 2.5 },
      acceleration: [0, -9.81, 0],
      size: {
        keys: [
          [0, 0.25],
          [1, 2],
        ],
        interpolation: 'smooth',
      },
      bursts: [{ count: 3, cycles: 'forever' }],
      modules: [
        {
          type: 'colorOverLife',
          gradient: [
            [0, '#ffffff'],
            [1, [1, 0.5, 0]],
          ],
        },
        { type: 'collision', ground: 0, lifetimeLoss: 0.5 },
      ],
      render: { blend: 'additive' },
    },
  ],
};
const TEXT = JSON.stringify(EFFECT, null, 2);

const keys = (change) => TEXT.replace(/"(\w+)":/g, (_, key) => `"${change(key)}":`);
const choices = (change) =>
  TEXT.replace(/"(local|smooth|forever|additive|colorOverLife|collision)"/g, (_, word) => `"${change(word)}"`);
const numbers = (change) => TEXT.replace(/(?<= )-?[\d.]+(?=,?\n)/g, change);

it.each([
  ['a byte-order mark', `\uFEFF${TEXT}`],
  ['CRLF', TEXT.replaceAll('\n', '\r\n')],
  ['CR', TEXT.replaceAll('\n', '\r')],
  ['tabs and blank lines', `\n\n${TEXT.replaceAll('  ', '\t')}\n\n`],
  ['one line', JSON.stringify(EFFECT)],
  ['line comments', `// An effect\n${TEXT.replaceAll('\n', ' // "a": [\n')}`],
  ['block comments', TEXT.replaceAll(':', ' /* } */ :')],
  ['trailing commas', TEXT.replace(/\n *[\]}]/g, ',$&')],
  ['keys in capitals', keys((key) => key.toUpperCase())],
  ['keys in lower case', keys((key) => key.toLowerCase())],
  ['keys in snake case', keys((key) => key.replace(/[A-Z]/g, '_$&').toLowerCase())],
  ['spaces round keys', keys((key) => ` ${key}\u00a0`)],
  ['choices in capitals', choices((word) => word.toUpperCase())],
  ['spaces in choices', choices((word) => ` ${word.replace(/[A-Z]/g, ' $&')} `)],
  ['quoted numbers', numbers((number) => `"${number}"`)],
  ['quoted numbers with spaces and signs', numbers((number) => `" ${number < 0 ? `−${-number}` : `+${number}`} "`)],
  ['exponents', numbers((number) => Number(number).toExponential().toUpperCase())],
  ['a quoted flag', TEXT.replace('true', '"True"')],
  ['escapes', TEXT.replace('à', '\\u00e0')],
])('%s give the same effect', (_, text) => {
  expect(text).not.toBe(TEXT);
  expect(parseEffect(text)).toEqual(EFFECT);
});

describe('the cause and the place are named', () => {
  it.each([
    ['"rate": "1,5"', 'invalid-value', /ambiguous.*comma/],
    ['"rate": "1,500"', 'invalid-value', /ambiguous.*comma/],
    ['"rate": "1.500,5"', 'invalid-value', /ambiguous.*comma/],
    ['"rate": 1,5', 'syntax', /comma/],
    ['"rate": "5 per second"', 'invalid-value', /expected a number/],
    ['"rate": ""', 'invalid-value', /expected a number/],
    ['"rate": 1e999', 'invalid-value', /finite/],
    ['"rate": 1, "Rate": 2', 'syntax', /twice/],
    ['"raet": 1', 'unknown-key', /Did you mean "rate"/],
    ['"__proto__": {}', 'unknown-key', /__proto__/],
    ['“rate”: 1', 'syntax', /straight double quotes/],
    ["'rate': 1", 'syntax', /straight double quotes/],
  ])('%s', (entry, code, message) => {
    const error = refusal(() => parseEffect(`\uFEFF{\r\n"emitters": [{\r\n  ${entry}\r\n}]}`));
    expect(error).toMatchObject({ code, line: 3, message: expect.stringMatching(message) });
    expect(error.message).toContain(`line 3, column ${error.column}`);
  });

  it.each(
    [
      ['', 'syntax', /empty/],
      ['// nothing', 'syntax', /end of the text/],
      [Buffer.from(`\uFEFF${TEXT}`, 'utf16le').toString(), 'syntax', /UTF-16/],
      ['['.repeat(100_000), 'limit', /64 levels/],
      ['[},'.repeat(100_000), 'limit', /64 levels/],
      ['[{"a":]}'.repeat(100_000), 'limit', /64 levels/],
      ['{ "Version": "2", "novelty": 1 }', 'unsupported-version', /version 2/],
    ].map(([text, ...rest]) => [...rest, text]),
  )('%s %s', (code, message, text) => {
    expect(refusal(() => parseEffect(text))).toMatchObject({ code, message: expect.stringMatching(message) });
  });
});

it('meta and the data of unknown plugins are never touched', () => {
  const data = '"Rate": "1,5", " size ": "2", "LOOP": "true", "url": "a//b", "__proto__": { "x": ["01", null] }';
  const text = `{ "meta": { ${data} }, "emitters": [{ "modules": [{ "type": "Other.Wind", "Type": "3", ${data} }] }] }`;
  const world = new ParticleWorld({ onWarning() {} });
  const effect = world.add(parseEffect(text));
  effect.emitters[0].setModule(0, {});
  const copy = new ParticleWorld({ onWarning() {} });
  copy.restore(world.snapshot());
  for (const kept of [parseEffect(text), effect, copy.effect(1)])
    expect(JSON.stringify(kept)).toBe(JSON.stringify(JSON.parse(text)));
  expect({}.x).toBeUndefined();
});
