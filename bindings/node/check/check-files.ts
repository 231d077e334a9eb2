import { badArgument, checkOptions } from '../../core/checks/arguments.js';
import { checkEffect, MotesError } from '../../index.js';
import { breathe } from '../process/interruption.js';
import { type LoadOptions, readEffectText } from '../scene/load-effect.js';
import { loadPlugins } from '../scene/plugins.js';

/** Options for {@link checkFiles}. */
export interface CheckOptions extends LoadOptions {
  /** JavaScript files whose plugin modules' fields should be checked too. */
  readonly plugins?: readonly string[];
}

/** All that is wrong with one file. Each fault has its `line`, `column`, `path` and `reason`. */
export interface FileReport {
  /** Its name, as it was given. */
  readonly file: string;
  /** The faults that stop it from playing. */
  readonly errors: readonly MotesError[];
  /** What is probably a mistake, but plays. */
  readonly warnings: readonly MotesError[];
}

/**
 * Checks effect files. One that cannot be read is reported like any other fault, and the rest are still checked.
 *
 * A syntax error hides the faults after it. With `--json`, the command prints `{ files, errors, warnings, faults }`,
 * where a fault has `file`, `line`, `column`, `severity`, `code`, `path` and `reason`.
 */
export async function checkFiles(files: readonly string[], options: CheckOptions = {}): Promise<FileReport[]> {
  if (!Array.isArray(files)) throw badArgument('a list of files', files, 'files');
  checkOptions(options, ['modules', 'plugins', 'signal']);
  const { plugins = [], modules: given = [], signal } = options;
  if (!Array.isArray(given)) throw badArgument('a list', given, 'modules');
  const modules = [...given, ...(await loadPlugins(plugins)).modules];
  const reports: FileReport[] = [];
  for (const file of files) {
    const { errors, warnings } = await readEffectText(file, signal).then(
      (text) => checkEffect(text, { modules }),
      (error) => {
        if (!(error instanceof MotesError) || error.code === 'invalid-argument') throw error;
        return { errors: [error], warnings: [] };
      },
    );
    await breathe(signal);
    reports.push({ file, errors, warnings });
  }
  return reports;
}
