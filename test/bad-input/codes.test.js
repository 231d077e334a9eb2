import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

it('docs/errors.md explains every error code, and no others', () => {
  const codesIn = (file, pattern) => [...readFileSync(file, 'utf8').matchAll(pattern)].map(([, code]) => code).sort();
  const codes = codesIn('bindings/core/checks/errors.ts', /^ {2}\| '([a-z-]+)'/gm);
  expect(codes).toContain('limit');
  expect(codesIn('docs/errors.md', /^\| `([a-z-]+)` +\|/gm)).toEqual(codes);
});
