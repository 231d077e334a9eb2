import { expect, test } from 'vitest';
import { encoded as plain } from '../../bindings/core/memory/generated/level-binary.ts';
import { encoded as shared } from '../../bindings/core/memory/generated/level-shared-binary.ts';
import { bundleOf } from './support.js';

// Each binary's table of bytes, and a method that only the colliders have.
const MARKS = [plain[0], shared[0], 'heightfield'];

test.each([
  ['ParticleWorld', 'motes', []],
  ['createThreadedWorld', 'motes/threads', []],
  ['DrawList', 'motes/render', []],
  ['Colliders', 'motes/colliders', MARKS],
])('only a program with colliders carries them: %s', async (name, entry, wanted) => {
  const bundle = await bundleOf(name, entry);
  expect(MARKS.filter((mark) => bundle.includes(mark))).toEqual(wanted);
});
