import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { builtInModules, ParticleWorld } from 'motes';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../package/support.js';

const PAGE = join(ROOT, 'docs/modules.md');

describe('docs/modules.md', () => {
  const page = readFileSync(PAGE, 'utf8').replaceAll('\r\n', '\n');

  it('has an example that loads for every module, and all its pictures', () => {
    const examples = [...page.matchAll(/^"modules": (.*)$/gm)].map(([, list]) => JSON.parse(list));
    expect(examples.map((modules) => modules.at(-1).type).sort()).toEqual(
      builtInModules.map(({ type }) => type).sort(),
    );
    const world = new ParticleWorld({ onWarning: (warning) => expect.fail(warning.message) });
    for (const modules of examples) world.add({ emitters: [{ modules }, { name: 'sparks' }] });
    for (const [, picture] of page.matchAll(/\((images\/.*)\)/g))
      expect(existsSync(join(dirname(PAGE), picture)), picture).toBe(true);
  });

  it('describes every field, and gives the unit of every quantity', () => {
    for (const { type, fields } of builtInModules) {
      for (const [name, { kind, description, unit }] of Object.entries(fields)) {
        expect(description, `${type}.${name}`).toMatch(/\.$/);
        if (['number', 'vector', 'curve', 'value'].includes(kind)) expect(unit, `${type}.${name}`).toBeTruthy();
      }
    }
  });
});
