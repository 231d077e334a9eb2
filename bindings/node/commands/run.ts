import { type RunOptions, runEffect } from '../run/run-effect.js';
import { BATCH_OPTIONS, ONE_EFFECT, runBatch } from '../terminal/batch.js';
import { defineCommand, EXIT } from '../terminal/command.js';
import * as option from '../terminal/options.js';
import { counted, printSummary } from '../terminal/report.js';

export const command = defineCommand({
  usage: '<effect> --seconds S --out FILE [options]',
  description: 'Simulates an effect, and writes a row for each particle: its time, emitter, id and attributes.',
  operands: ONE_EFFECT,
  options: {
    seconds: option.required(option.number('S', "When the run ends, counted from the effect's start.")),
    until: option.until,
    out: {
      ...option.outputFile(
        'A .arrow, .arrows, .csv, .jsonl or .ply file, or - for standard output. PLY takes a file for each frame, numbered at ####.',
      ),
      short: 'o',
    },
    format: option.text(
      'NAME',
      "arrow, arrows, csv, jsonl or ply. By default the extension's, or csv on standard output.",
    ),
    every: option.number('N', 'Write every Nth step, rather than only the last.'),
    attributes: option.words(
      'A,B,…',
      'Such as positionX, age, custom.heat, or the groups position, velocity and color. All by default.',
    ),
    events: option.outputFile('Write collisions and deaths to this table.'),
    checkpoint: option.text('FILE', "Save the run's state here."),
    resume: option.text('FILE', 'Go on from a checkpoint, bit for bit.'),
    ...BATCH_OPTIONS,
  },
  examples: [
    'motes run fountain --seconds 5 --every 6 --out fountain.arrow',
    'motes run sparks.json --seconds 1 --attributes position,age --out - | head',
    "motes run smoke.json --seconds 4 --dt 1/24 --every 1 --out 'cache/smoke-####.ply'",
    'motes run rain --seconds 60 --events hits.csv --checkpoint rain.checkpoint',
    'motes run rain --seconds 120 --resume rain.checkpoint --out rain.csv',
  ],
  async run({ operands: [effect], options, signal }) {
    const summary = await runBatch(options, signal, (batch) => runEffect(effect, batch as RunOptions));
    const written = [
      options.out && `${options.out}: ${counted(summary.rows, 'row')} in ${counted(summary.frames, 'frame')}`,
      options.events && `${options.events}: ${counted(summary.events, 'event')}`,
      options.checkpoint && `${options.checkpoint}: the state at ${summary.seconds} s`,
      ...Object.entries(summary.hits ?? {}).map(([name, hits]) => `${name}: ${counted(hits, 'hit')}`),
    ];
    await printSummary(options, summary, written.filter(Boolean).join('\n'));
    return EXIT.success;
  },
});
