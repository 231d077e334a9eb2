import { readFileSync } from 'node:fs';
import { fromPixi, fromRoblox, importEffect } from 'motes/import';
import { describe, expect, test } from 'vitest';
import { refusal } from '../support.js';
import { emitted, triples } from './support.js';

const TORCH = readFileSync(new URL('fixtures/torch.rbxmx', import.meta.url), 'utf8');
const PIXI = { lifetime: { min: 1, max: 2 }, frequency: 0.1 };
const near = (numbers, digits = 3) => numbers.map((number) => expect.closeTo(number, digits));

describe('the format is told from the text', () => {
  test('of each kind', () => {
    const effect = { emitters: [{ rate: 3 }] };
    expect(importEffect(JSON.stringify(effect))).toEqual({ format: 'motes', effect, warnings: [] });
    expect(importEffect(JSON.stringify(PIXI), { textureSize: 8 })).toEqual({
      format: 'pixi',
      ...fromPixi(PIXI, { textureSize: 8 }),
    });
    const parentSize = [1, 2, 3];
    expect(importEffect('{ "Rate": 3 }', { parentSize })).toEqual({
      format: 'roblox',
      ...fromRoblox({ Rate: 3 }, { parentSize }),
    });
    expect(importEffect(TORCH).format).toBe('rbxmx');
  });

  test('as people save it', () => {
    const typed = '\uFEFF// sparks\r\n{ "lifetime": { "min": 1, "max": 2, }, "frequency": "0.1", }\r\n';
    expect(importEffect(typed).effect).toEqual(fromPixi(PIXI).effect);
    const declared = `\uFEFF\r\n<?xml version="1.0" encoding="utf-8"?>\r\n${TORCH.replaceAll('\n', '\r\n')}`;
    expect(importEffect(declared).effect).toEqual(importEffect(TORCH).effect);
  });

  test.each([
    ['', 'syntax', 'empty'],
    ['{\n"frequency": }', 'syntax', 'line 2'],
    ['{ "frequency": 1, "frequency": 2 }', 'syntax', 'twice'],
    ['{ "emitters": [{ "rate": -1 }] }', 'invalid-value', 'emitters[0].rate'],
    ['{ "rate": 5 }', 'invalid-value', 'not a format'],
    ['[1]', 'invalid-value', 'not a format'],
    ['null', 'invalid-value', 'not a format'],
    ['['.repeat(1e5), 'limit', 'levels'],
    ['<roblox!\x89\xff\r\n', 'syntax', '.rbxmx'],
    ['<svg/>', 'invalid-value', '<roblox>'],
    ['<roblox>\n<Item></roblox>', 'syntax', 'line 2'],
    ['<!DOCTYPE r [<!ENTITY e "x">]><roblox>&e;</roblox>', 'syntax', 'entity'],
    ['<roblox><Item class="Part"/></roblox>', 'missing-value', 'no ParticleEmitter'],
    [`<roblox>${'<Item>'.repeat(1e5)}`, 'limit', 'levels'],
    [TORCH.replace('>120<', '>many<'), 'invalid-value', 'Torch.Head.Fire & smoke.Rate'],
    [TORCH.replace('0 0.5 0 1 1 0 ', '0 0.5 0 1'), 'missing-value', 'Transparency[1].Value'],
  ])('or the text is refused (%#)', (text, code, words) => {
    expect(refusal(() => importEffect(text))).toMatchObject({ code, message: expect.stringContaining(words) });
  });
});

describe('a Roblox model', () => {
  const { effect, warnings } = importEffect(TORCH);

  test('gives each emitter as its properties would, under a name of its own', () => {
    const properties = {
      Name: 'Fire & smoke',
      Acceleration: [0, 2.1, 0],
      Color: ['#ffcc33', '#ff3300'],
      Drag: 0.1,
      Lifetime: [0.6, 1],
      LightEmission: 1,
      Rate: 120,
      Size: [
        [0, 1, 0.25],
        [1, 0.25],
      ],
      Speed: [2, 3],
      Texture: 'http://www.roblox.com/asset/?id=123',
      Transparency: [0.5, 1],
    };
    expect(effect.emitters[0]).toEqual(fromRoblox(properties, { parentSize: [1, 0.5, 1] }).effect.emitters[0]);
    expect([effect.name, ...effect.emitters.map(({ name }) => name)]).toEqual([
      'Torch',
      'Fire & smoke',
      'Sparks',
      'Sparks 2',
    ]);
  });

  test('places and turns attachments and other parts around the first part', () => {
    const side = emitted(effect, 200, { index: 1 }).emitter;
    expect(triples(side, 'position')[0]).toEqual([0.5, 0, 0]);
    for (const [x, , z] of triples(side, 'velocity')) expect([x > 4.6, Math.abs(z) < 1e-4]).toEqual([true, true]);
    const handle = emitted(effect, 4000, { index: 2 }).emitter;
    expect(triples(handle, 'velocity')[0]).toEqual(near([-5, 0, 0]));
    expect(handle.bounds()).toEqual({ min: near([-0.1, -4, -0.1], 1), max: near([0.1, 0, 0.1], 1) });
  });

  test.each([
    ['>120<', '>INF<', 'Rate', { rate: 400 }],
    ['>120<', '>-NAN<', 'Rate', { rate: 20 }],
    ['>120<', '>-5<', 'Rate', { drag: 0.1 }],
    ['0 0.5 0 1 1 0 ', '0 -inf 0 1 1 0 ', 'Transparency[0].Value', { rate: 120 }],
  ])('with %s as %s is imported, with a warning', (from, to, property, settings) => {
    const wild = importEffect(TORCH.replace(from, to));
    expect(wild.effect.emitters[0]).toMatchObject(settings);
    expect(wild.warnings.map(({ path }) => path)).toContain(`Torch.Head.Fire & smoke.${property}`);
  });

  test('with too many emitters is refused before it is parsed', () => {
    const emitters = '<Item class="ParticleEmitter"/>'.repeat(10000);
    expect(refusal(() => importEffect(`<roblox>${emitters}`))).toMatchObject({ code: 'limit' });
    expect(importEffect(TORCH.replace('</roblox>', `<!-- ${emitters} --></roblox>`)).effect).toEqual(effect);
  });

  test('finds its bursts among attributes of other types', () => {
    const word = (number) => Buffer.from(Uint32Array.of(number).buffer);
    const text = (string) => Buffer.concat([word(string.length), Buffer.from(string)]);
    const entries = [
      ['Place', 0x14, Buffer.alloc(49)],
      ['Fade', 0x17, Buffer.concat([word(2), Buffer.alloc(24)])],
      ['Face', 0x21, Buffer.concat([Buffer.alloc(3), text('font'), text('')])],
      ['EmitDelay', 0x05, Buffer.from(Float32Array.of(0.1).buffer)],
      ['EmitCount', 0x02, text('12')],
    ].flatMap(([name, type, value]) => [text(name), Buffer.of(type), value]);
    const model = (bytes) =>
      importEffect(`<roblox><Item class="ParticleEmitter"><Properties><bool name="Enabled">false</bool>
        <BinaryString name="AttributesSerialize">${bytes.toString('base64')}</BinaryString></Properties></Item></roblox>`);
    const bytes = Buffer.concat([word(5), ...entries]);
    expect(model(bytes).effect.emitters[0]).toMatchObject({ delay: 0.1, bursts: [{ count: 12 }] });
    expect(model(bytes).warnings.map(({ path }) => path.split('.').at(-1))).toEqual(['Place', 'Fade', 'Face']);
    expect(model(bytes.subarray(0, -1)).warnings[0].message).toContain('damaged');
  });

  test('names what it leaves out', () => {
    expect(warnings.map(({ path }) => path)).toEqual(['Torch.Head.Fire & smoke.Texture', 'Torch.Head.Glow']);
  });

  test("is in its first part's frame when that is turned, and says so", () => {
    const rolled = importEffect(
      TORCH.replace(
        '<R00>1</R00><R01>0</R01><R02>0</R02><R10>0</R10><R11>1</R11>',
        '<R00>0</R00><R01>-1</R01><R02>0</R02><R10>1</R10><R11>0</R11>',
      ),
    );
    expect(rolled.warnings[0].path).toBe('Torch.Head.CFrame');
    expect(rolled.effect.emitters.slice(0, 2)).toEqual(effect.emitters.slice(0, 2));
    expect(rolled.effect.emitters[2].position).toEqual([-2, 0, 0]);
    expect(triples(emitted(rolled.effect, 1, { index: 2 }).emitter, 'velocity')).toEqual([near([0, 5, 0])]);
  });
});
