import { expect, test } from 'vitest';
import { sourceOf } from '../../tools/pages/comments.js';
import { PAGES } from '../../tools/pages/index.js';

test.each(Object.entries(PAGES))('%s is current; if not, `npm run docs` writes it', (file, write) => {
  expect(sourceOf(file)).toBe(write());
});

test('the snapshot format describes every key that is declared', () => {
  const declared = [...sourceOf('bindings/core/snapshot/format.ts').matchAll(/^ {2}(\w+)\??:/gm)];
  const described = [...sourceOf('docs/snapshot-format.md').matchAll(/^\| `(\w+)` \|/gm)];
  const namesOf = (matches) => matches.map(([, name]) => name).sort();
  expect(namesOf(declared)).toContain('wind');
  expect(namesOf(described)).toEqual(namesOf(declared));
});
