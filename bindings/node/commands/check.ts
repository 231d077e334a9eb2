import type { MotesError } from '../../index.js';
import { checkFiles, type FileReport } from '../check/check-files.js';
import { isClosedPipe, placeOf } from '../files/errors.js';
import { defineCommand, EXIT } from '../terminal/command.js';
import * as option from '../terminal/options.js';
import { counted, print } from '../terminal/report.js';

export const command = defineCommand({
  usage: '<files…> [options]',
  description:
    'Reports every fault in effect files as file:line:column, with its path and remedy. It fails if there is an error.',
  operands: { name: 'one or more effect files', min: 1, max: Number.POSITIVE_INFINITY },
  options: {
    strict: option.flag('Fail on warnings too.'),
    plugin: option.plugin,
    json: option.flag('Print the faults and the totals as JSON.'),
    quiet: option.flag('Print the faults, but no totals.', 'q'),
  },
  examples: [
    'motes check effects/*.json',
    'motes check storm.json --plugin wind.js --strict',
    'cat sparks.json | motes check - --json',
  ],
  async run({ operands, options, signal }) {
    const faults = (await checkFiles(operands, { plugins: options.plugin, signal })).flatMap(faultsOf);
    const errors = faults.filter(({ severity }) => severity === 'error').length;
    const totals = { files: operands.length, errors, warnings: faults.length - errors };
    const lines = faults.map(({ file, severity, path, reason, code, ...place }) =>
      [placeOf(file, place), severity, path, `${reason} [${code}]`].filter(Boolean).join(': '),
    );
    if (!options.quiet)
      lines.push(
        `${counted(totals.files, 'file')} checked: ${counted(errors, 'error')}, ${counted(totals.warnings, 'warning')}`,
      );
    const text = (options.json ? [JSON.stringify({ ...totals, faults })] : lines).map((line) => `${line}\n`).join('');
    // The verdict stands, whether or not anyone reads to the end.
    await print(text).catch((error) => isClosedPipe(error) || Promise.reject(error));
    return errors > 0 || (options.strict && faults.length > 0) ? EXIT.failure : EXIT.success;
  },
});

/** In the order of the text. */
function faultsOf({ file, errors, warnings }: FileReport) {
  const as =
    (severity: 'error' | 'warning') =>
    ({ line, column, code, path, reason }: MotesError) => ({ file, line, column, severity, code, path, reason });
  return [...errors.map(as('error')), ...warnings.map(as('warning'))].sort(
    (a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0),
  );
}
