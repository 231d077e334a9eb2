// Each case is compared with what record-quarks-releases.js saw of it in the release itself.
import { readFileSync } from 'node:fs';
import { fromQuarks } from 'motes/import';
import { expect, test } from 'vitest';
import { mismatches, playMotes } from './crowds.js';
import { CASES, PLAN } from './quarks-releases.js';

const text = readFileSync(new URL('fixtures/quarks-releases.jsonl', import.meta.url), 'utf8');
const recorded = new Map(
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line)),
);

test.each(CASES)('$name', ({ name, json }) => {
  const { effect, warnings } = fromQuarks(json, { asSaved: true });
  expect(warnings.map(({ message }) => message)).toEqual([]);
  expect(mismatches(recorded.get(name), playMotes(effect, PLAN))).toEqual([]);
});
