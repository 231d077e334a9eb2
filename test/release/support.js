// Each folder here is what `node tools/pin-release.js` recorded of a release. A later build may add to it, never take away.
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { openBuild } from '../../tools/release/build.js';

export const build = openBuild(fileURLToPath(new URL('../..', import.meta.url)));

export const RELEASES = readdirSync(new URL('.', import.meta.url)).filter((name) => /^\d+\.\d+\.\d+$/.test(name));

export const bytesOf = (release, file) => readFileSync(new URL(`${release}/${file}`, import.meta.url));
export const pinned = (release, name) => JSON.parse(bytesOf(release, `${name}.json`));

/** As it would be after being written to a fixture. */
export const asJson = (value) => JSON.parse(JSON.stringify(value));

/** What the first has and the second lacks, where each is lists of names by key. */
export function lost(then, now) {
  return Object.entries(then).flatMap(([key, names]) =>
    now[key] ? names.filter((name) => !now[key].includes(name)).map((name) => `${key}: ${name}`) : [key],
  );
}
