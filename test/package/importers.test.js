import { expect, test } from 'vitest';
import { bundleOf } from './support.js';

test.each([
  ['fromPixi', false],
  ['fromUnity', true],
])('only a program that reads Unity carries a YAML reader: %s', async (name, wanted) => {
  expect((await bundleOf(name, 'motes/import')).includes('tag:yaml.org')).toBe(wanted);
});
