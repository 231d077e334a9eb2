// Finds the browsers and engines that tests, benchmarks and tools run.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/**
 * The program that an environment variable names, or the first on PATH.
 * @param {string} variable @param {string[]} names
 */
export function findProgram(variable, names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env[variable] ?? paths.find((path) => existsSync(path));
}

export const chromiumPath = findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']);
