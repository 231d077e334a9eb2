import { readFileSync } from 'node:fs';
import { sweepEffect } from 'motes/node';
import { expect, test } from 'vitest';

const PAGE = readFileSync(new URL('../../docs/batch.md', import.meta.url), 'utf8');

test("the study's table is what its sweep gives", async () => {
  const [effect, scene] = [...PAGE.matchAll(/```json\n(.*?)```/gs)].map(([, json]) => JSON.parse(json));
  const [heading, , ...lines] = PAGE.match(/^\|.*\|$/gm).map((line) => line.match(/[^|\s`]+/g));
  const vary = { 'wind[2]': [0, 5, 10], 'emitters[0].speed': [60, 80, 100] };
  const rows = [];
  await sweepEffect(effect, { vary, scene, until: 'finished', seconds: 60, jobs: 1, onRow: (row) => rows.push(row) });
  expect(rows.map((row) => heading.map((name) => Number(row[name].toFixed(1))))).toEqual(
    lines.map((line) => line.map(Number)),
  );
  expect(new Set(rows.map(({ landed }) => landed))).toEqual(new Set([500]));
});
