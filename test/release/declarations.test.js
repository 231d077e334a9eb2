import { expect, it } from 'vitest';
import { declarationsOf } from '../../tools/release/declarations.js';
import { build, lost, pinned, RELEASES } from './support.js';

it.each(RELEASES)('declares every type, member, argument and option of %s', (release) => {
  expect(lost(pinned(release, 'declarations'), declarationsOf(build))).toEqual([]);
});
