import type { Variations } from '../sweep/grid.js';
import { type SweepOptions, sweepEffect } from '../sweep/sweep-effect.js';
import { parseVary } from '../sweep/vary.js';
import { BATCH_OPTIONS, ONE_EFFECT, runBatch } from '../terminal/batch.js';
import { defineCommand, EXIT, usageError } from '../terminal/command.js';
import * as option from '../terminal/options.js';
import { counted, printSummary } from '../terminal/report.js';

export const command = defineCommand({
  usage: '<effect> --vary PATH=VALUES --seconds S --out FILE [options]',
  description:
    'Runs every combination of some settings, and writes a row for each run: its settings, seed, counts, centroid, bounds, landing statistics and state hash. If it is interrupted, the same command goes on from where it stopped.',
  operands: ONE_EFFECT,
  options: {
    vary: {
      value: 'PATH=VALUES',
      help: 'A setting, wind[0], params.NAME or a multiplier such as speedScale, and a list (0,1,2) or a range (start:stop:step). Values may be JSON. May be repeated.',
      read: readVariations,
    },
    seconds: option.required(option.number('S', 'The length of each run.')),
    until: option.until,
    out: { ...option.outputFile('A .csv, .jsonl, .arrow or .arrows file, or - for standard output.'), short: 'o' },
    report: option.outputFile('Write a page of charts: each measure against each setting, and a map of the landings.'),
    format: option.text('NAME', "csv, jsonl, arrow or arrows. By default the extension's, or csv on standard output."),
    seeds: option.number('N', 'Runs of each combination, with seeds counting up from --seed. 1 by default.'),
    emitter: option.text('NAME', 'Measure only this emitter.'),
    jobs: { ...option.number('J', 'Threads. By default, one for each core.'), short: 'j' },
    shard: option.parsed('I/N', 'Take only the Ith of N shares of the runs, counted from 1.', readShard),
    ...BATCH_OPTIONS,
  },
  examples: [
    "motes sweep shell.json --vary 'emitters[0].drag=0,0.1,0.2' --vary 'emitters[0].speed=40:100:20' \\\n    --seeds 5 --seconds 20 --out shells.csv",
    "motes sweep shell.json --vary 'emitters[0].direction=[1,1,0],[2,1,0]' --seconds 20 --out -",
    "motes sweep shell.json --scene range.json --vary 'wind[2]=-10:10:5' --until finished --seconds 60 \\\n    --out shells.csv --report study.html",
    'motes sweep sparks --seeds 1000 --seconds 3 --shard 2/8 --out part-2.arrow',
  ],
  async run({ operands: [effect], options, signal }) {
    if ((options.out ?? options.report) === undefined) throw usageError('--out FILE is required, or --report FILE.');
    const summary = await runBatch(options, signal, (batch) => sweepEffect(effect, batch as SweepOptions));
    const resumed = summary.resumed > 0 ? `, ${summary.resumed} of them kept from an earlier attempt` : '';
    await printSummary(
      options,
      summary,
      `${[options.out, options.report].filter(Boolean).join(' and ')}: ${counted(summary.runs, 'run')}${resumed}`,
    );
    return EXIT.success;
  },
});

function readVariations(typed: readonly string[], flag: string): Variations {
  const entries = typed.map(parseVary);
  const repeated = entries.find(([path], index) => entries.findIndex(([other]) => other === path) < index);
  if (repeated) throw usageError(`${repeated[0]} is varied twice. Put all its values in one list.`, flag);
  return Object.fromEntries(entries);
}

function readShard(text: string, flag: string): SweepOptions['shard'] {
  const [index, count] = text
    .match(/^\s*(\d+)\s*\/\s*(\d+)\s*$/)
    ?.slice(1)
    .map(Number) ?? [0, 0];
  if (index < 1 || index > count)
    throw usageError(`expected I/N with I from 1 to N, such as 2/8, got "${text}".`, flag);
  return { index, count };
}
