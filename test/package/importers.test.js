import { expect, test } from 'vitest';
import { bundleOf } from './support.js';

test.each([
  ['fromPixi', false],
  ['fromUnity', true],
])('only a program that reads Unity carries the YAML and FBX readers: %s', async (name, wanted) => {
  const bundle = await bundleOf(name, 'motes/import');
  expect(['tag:yaml.org', 'Not a binary FBX'].map((mark) => bundle.includes(mark))).toEqual([wanted, wanted]);
});
