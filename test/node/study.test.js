import { readFileSync } from 'node:fs';
import { sweepEffect } from 'motes/node';
import { expect, test } from 'vitest';

const PAGE = readFileSync(new URL('../../docs/batch.md', import.meta.url), 'utf8');

/** The range at 45° under a drag that halves the velocity `drag` times a second, from the continuous solution. */
function exactRange(drag, speed) {
  const [part, gravity, k] = [speed / Math.SQRT2, 9.81, drag * Math.LN2];
  if (drag === 0) return speed ** 2 / gravity;
  const reach = (time) => (1 - Math.exp(-k * time)) / k;
  let time = 100;
  for (let round = 0; round < 1000; round++) time = ((part * k + gravity) * reach(time)) / gravity;
  return part * reach(time);
}

test("the study's table is what a sweep gives, and agrees with theory", async () => {
  const effect = JSON.parse(PAGE.match(/```json\n(.*?)```/s)[1]);
  const vary = { 'emitters[0].drag': [0, 0.05, 0.1, 0.2, 0.4], 'emitters[0].speed': [40, 60, 80, 100] };
  const rows = [];
  await sweepEffect(effect, { vary, seconds: 20, jobs: 1, onRow: (row) => rows.push(row) });
  expect(rows.map((row) => `${row.landingXMean.toFixed(1)} ± ${row.landingXStd.toFixed(1)}`)).toEqual(
    PAGE.match(/[\d.]+ ± [\d.]+/g),
  );
  for (const row of rows)
    expect(row.landingXMean / exactRange(row['emitters[0].drag'], row['emitters[0].speed'])).toBeCloseTo(1, 2);
});
