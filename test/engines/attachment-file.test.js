import { readFileSync } from 'node:fs';
import { parseAttachments } from 'motes';
import { describe, expect, it } from 'vitest';
import { refusal } from '../support.js';

const fixture = readFileSync(new URL('fixtures/rifle.attachments.v1.json', import.meta.url), 'utf8');

describe('parseAttachments', () => {
  it('reads a version 1 file', () => {
    expect(parseAttachments(fixture)).toEqual({
      version: 1,
      attachments: {
        muzzle: { node: 'barrel', offset: [0, 0.1, -0.8] },
        ejector: { node: 'receiver', offset: [0.05, 0, 0], rotation: [0, 0, -90] },
      },
    });
  });

  it('reads a file as people type it, and leaves their own names alone', () => {
    const text = `\uFEFF{ // the rifle\r\n "Attachments": {
      "Left Hand": { "NODE": "Hand.L", " offset": ["0.5", 1], }, "lefthand": {}, "__proto__": { "node": "x" } },
      "meta": { "Model": "rifle.glb" } }`;
    const { version, attachments, meta } = parseAttachments(text);
    expect(Object.entries(attachments)).toEqual([
      ['Left Hand', { node: 'Hand.L', offset: [0.5, 1] }],
      ['lefthand', {}],
      ['__proto__', { node: 'x' }],
    ]);
    expect([version, meta]).toEqual([1, { Model: 'rifle.glb' }]);
  });

  it.each([
    ['', 'syntax', ''],
    ['null', 'invalid-value', ''],
    ['{ "version": 1 }', 'missing-value', 'attachments'],
    ['{ "version": 2, "sockets": [] }', 'unsupported-version', 'version'],
    ['{ "attachments": [] }', 'invalid-value', 'attachments'],
    ['{ "attachments": { "a": {}, "a": {} } }', 'syntax', 'attachments.a'],
    ['{ "attachments": { "a": { "node": 3 } } }', 'invalid-value', 'attachments.a.node'],
    ['{ "attachments": { "a": { "offset": [0, 1e999, 0] } } }', 'invalid-value', 'attachments.a.offset[1]'],
    ['{ "attachments": { "a": { "offset": [0, "0,5", 0] } } }', 'invalid-value', 'attachments.a.offset[1]'],
    ['{ "attachments": { "a": { "rotation": [0, 0, 0, 1] } } }', 'invalid-value', 'attachments.a.rotation'],
  ])('refuses %s', (text, code, path) => {
    expect(refusal(() => parseAttachments(text))).toMatchObject({ code, path });
  });

  it('places a typo, and suggests the key that was meant', () => {
    const error = refusal(() => parseAttachments('{ "attachments": {\n  "a": { "ofset": [0, 0, 0] } } }'));
    expect(error).toMatchObject({ code: 'unknown-key', path: 'attachments.a.ofset', line: 2, column: 10 });
    expect(error.message).toContain('"offset"');
  });
});
