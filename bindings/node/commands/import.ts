import { dirname, resolve } from 'node:path';
import { IMPORTERS } from '../../import/importers.js';
import { anyOf, companionOptions, recognise } from '../../import/recognise.js';
import { MotesError } from '../../index.js';
import { printFile } from '../../text/print.js';
import { inFile } from '../files/errors.js';
import { readText } from '../files/input.js';
import { checkDistinct } from '../files/names.js';
import { writeOutput } from '../files/output.js';
import { findCompanions } from '../import/companions.js';
import { IMPORT_FLAGS } from '../import/flags.js';
import { defineCommand, EXIT, flagOf, usageError } from '../terminal/command.js';
import * as option from '../terminal/options.js';
import { counted, printSummary, printWarning } from '../terminal/report.js';

export const command = defineCommand({
  usage: '<file> --out FILE [options]',
  description:
    `Converts ${anyOf(IMPORTERS.map(({ title }) => title))}. ` +
    'The format is told from the contents, and whatever cannot be carried over is listed as a warning.',
  operands: { name: 'a file, or - for standard input', min: 1, max: 1 },
  options: {
    out: option.out('The effect to write, or - for standard output.'),
    ...Object.fromEntries(IMPORT_FLAGS.map(({ flag, option }) => [flag, option])),
    assets: option.text(
      'FOLDER',
      "Where its images, materials and meshes are. By default, the file's folder or project.",
    ),
    strict: option.flag('Fail, and write nothing, if there is any warning.'),
    json: option.json,
    quiet: option.quiet,
  },
  examples: IMPORTERS.flatMap(({ example }) => (example ? `motes import ${example}` : [])),
  async run({ operands: [file], options, signal }) {
    const { out } = options;
    const given = IMPORT_FLAGS.map((each) => ({ ...each, value: Reflect.get(options, each.flag) })).filter(
      ({ value }) => value !== undefined,
    );
    const files: string[] = given.flatMap(({ kind, value }) => (kind === 'names' ? value : []));
    checkDistinct({ out }, [file, ...files]);
    const text = await readText(file, signal);
    const { importer, read } = placing(file, () => recognise(text));
    const { format = 'motes', title = 'a Motes effect', options: accepted = {} } = importer ?? {};
    const stray = given.find(({ name }) => !(name in accepted));
    if (stray) throw usageError(`it does not apply to ${title}.`, flagOf(stray.flag));
    if (options.assets && !importer?.companions) throw usageError(`it does not apply to ${title}.`, '--assets');

    const typed = Object.fromEntries(given.map(({ name, value }) => [name, value]));
    // A typed name may be meant from here, or from the effect that is written.
    const places = files.flatMap((name) => [resolve(name), resolve(dirname(out), name)]);
    const named = [...(importer?.companions?.named?.(text, typed) ?? []), ...places];
    const companions = importer ? await findCompanions(importer, file, out, { assets: options.assets, named }) : [];
    const found = importer && (await companionOptions(importer, companions, text));
    const { effect, warnings } = placing(file, () => read({ ...found, ...typed }));

    for (const warning of warnings) printWarning(placed(file, warning));
    const isRefused = options.strict && warnings.length > 0;
    if (!isRefused) await writeOutput(out, printFile(effect));
    const emitters = effect.emitters.length;
    const outcome = isRefused ? 'not written' : `${counted(emitters, 'emitter')} from ${title}`;
    await printSummary(
      options,
      { format, emitters, warnings: warnings.map(({ code, path, reason }) => ({ code, path, reason })) },
      `${out}: ${outcome}, with ${counted(warnings.length, 'warning')}`,
    );
    return isRefused ? EXIT.failure : EXIT.success;
  },
});

function placing<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (fault) {
    throw fault instanceof MotesError ? placed(file, fault) : fault;
  }
}

/** Names the flag or the file that a fault is in. */
function placed(file: string, fault: MotesError): MotesError {
  const name = /^options\.(\w+)/.exec(fault.path)?.[1];
  const flag = IMPORT_FLAGS.find((each) => each.name === name)?.flag;
  return flag ? new MotesError(fault.code, fault.reason, { path: flagOf(flag) }) : inFile(file, fault);
}
