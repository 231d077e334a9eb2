// The page's own modules are not an entry point, so this one test imports their source.
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { rewrite } from '../../bindings/editor/model/rewrite.ts';
import { printFile } from '../../bindings/text/print.ts';

const edited = (text, change) => rewrite(text, parse(text), change(parse(text)));

describe("carrying an edit into a file's text", () => {
  const text = `{
  // Heading
  "a": 1.0, // about a
  "list": [
    // first
    { "x": 1 },
    { "y": 2 } // second
  ]
}
`;

  it('changes only the value', () => {
    expect(edited(text, (old) => ({ ...old, list: [{ x: 5 }, old.list[1]] }))).toBe(text.replace('"x": 1', '"x": 5'));
  });

  it('adds a key in the layout around it', () => {
    expect(edited(text, (old) => ({ ...old, b: [1, 2] }))).toBe(text.replace('  ]\n', '  ],\n  "b": [1, 2]\n'));
    expect(edited('{ "a": 1 }', (old) => ({ ...old, b: 2 }))).toBe('{ "a": 1, "b": 2 }');
  });

  it('keeps a comment in an empty list', () => {
    expect(edited('[/* none yet */]', () => [1])).toBe('[/* none yet */1]');
  });

  it('moves comments with their entries', () => {
    const list = '[\n    { "y": 2 }, // second\n    // first\n    { "x": 1 }\n  ]';
    expect(edited(text, (old) => ({ ...old, list: old.list.reverse() }))).toBe(text.replace(/\[.*\]/s, list));
  });

  const without =
    (key) =>
    ({ [key]: _, ...rest }) =>
      rest;

  it.each([
    [
      'comments above',
      '{\n  "a": 1,\n  // One\n  // Two\n  "b": 2,\n  "c": 3\n}',
      '{\n  "a": 1,\n  // One\n  // Two\n  "c": 3\n}',
    ],
    ['a comment beside', '{\n  "a": 1, // A\n  "b": 2, // B\n  "c": 3\n}', '{\n  "a": 1, // A\n  // B\n  "c": 3\n}'],
    ['a blank line', '{\n  "a": 1,\n\n  /* B */\n  "b": 2,\n  "c": 3,\n}', '{\n  "a": 1,\n\n  /* B */\n  "c": 3,\n}'],
    ['the last key', '{\n  "a": 1,\n  // B\n  "b": 2\n}', '{\n  "a": 1\n  // B\n}'],
    ['a trailing comma', '{\n  "a": 1,\n  "b": 2,\n}', '{\n  "a": 1,\n}'],
    ['the only key', '{\n  // B\n  "b": 2\n}', '{\n  // B\n}'],
    ['a shared line', '{\n  "b": 2, "c": 3\n}', '{\n  "c": 3\n}'],
    ['one line', '{ "a": 1, "b": 2 }', '{ "a": 1 }'],
  ])('removes only the setting, given %s', (_, before, after) => {
    expect(edited(before, without('b'))).toBe(after);
  });

  it('leaves trailing commas, odd commas and the order of keys alone', () => {
    const odd = '{\n  "z": [{\n    "x": 1 ,\n    "y": [1, 2,],\n  },]\n  , "7": 0,\n}';
    expect(edited(odd, (old) => ({ ...old, z: [{ ...old.z[0], x: 5 }] }))).toBe(odd.replace('1 ,', '5 ,'));
    expect(edited(odd, (old) => ({ ...old, b: 2 }))).toBe(odd.replace('0,\n', '0,\n  "b": 2,\n'));
    expect(edited(odd, (old) => ({ ...old, z: [...old.z, 3] }))).toBe(odd.replace('},]', '}, 3,]'));
  });

  it("changes all of a mesh's numbers with work in proportion to how many there are", () => {
    const old = Array.from({ length: 600 }, (_, i) => i);
    const next = old.map((number) => number + 0.5);
    const source = JSON.stringify(old);
    const comparisons = vi.spyOn(JSON, 'stringify');
    onTestFinished(() => comparisons.mockRestore());
    expect(parse(rewrite(source, old, next))).toEqual(next);
    expect(comparisons.mock.calls.length).toBeLessThan(20 * old.length);
  });

  it('reads back as the new value, whatever the values, spacing and comments', () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(0, 1.5, true, null, 'a,b', '// no comment', '/*'),
        fc.array(tie('value'), { maxLength: 4 }),
        fc.dictionary(fc.constantFrom('a', 'A', 'b', 'c', '1'), tie('value'), { noNullPrototype: true }),
      ),
    }));
    const gaps = fc.array(fc.constantFrom('', ' ', '\n  ', ' // x, y\n', '/* , */', '/* a\nb */'), { minLength: 1 });
    const property = fc.property(value, value, gaps, fc.boolean(), (old, next, spaces, trailingCommas) => {
      let count = 0;
      const tokens = JSON.stringify(old).match(/"[^"]*"|[\w.]+|./g);
      const withComma = (token, i) =>
        trailingCommas && /^[\]}]$/.test(token) && !/^[[{]$/.test(tokens[i - 1]) ? `,${token}` : token;
      const source = tokens.map((token, i) => withComma(token, i) + spaces[count++ % spaces.length]).join('');
      const errors = [];
      expect(parse(rewrite(source, old, next), errors, { allowTrailingComma: true })).toEqual(next);
      expect(errors).toEqual([]);
      expect(JSON.parse(printFile(next))).toEqual(next);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
