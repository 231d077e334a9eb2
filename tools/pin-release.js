// Records what a release offers and what it stores, for test/release/ to hold every later build to:
// `node tools/pin-release.js COMMIT` builds that commit first, and `node tools/pin-release.js FOLDER` reads a built one.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openBuild } from './release/build.js';
import { commandsOf } from './release/commands.js';
import { declarationsOf } from './release/declarations.js';
import { defaultsOf } from './release/defaults.js';
import { editorDataOf } from './release/editor.js';
import { acceptedValuesOf, fieldDefaultsOf } from './release/fields.js';
import { exportsOf } from './release/names.js';
import { makeCheckpoint, makeSnapshot, replayCheckpoint, replaySnapshot } from './release/saved-state.js';

const [source] = process.argv.slice(2);
if (!source) {
  console.error('Usage: node tools/pin-release.js <commit | built folder>');
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), 'motes-release-'));
try {
  await pin(openBuild(existsSync(join(source, 'package.json')) ? source : buildCommit(source)));
} finally {
  rmSync(scratch, { recursive: true });
}

/** @param {string} commit */
function buildCommit(commit) {
  const revision = execFileSync('git', ['rev-parse', '--verify', `${commit}^{commit}`], { encoding: 'utf8' }).trim();
  const folder = join(scratch, 'checkout');
  execFileSync('git', ['clone', '--quiet', '--no-checkout', '.', folder]);
  execFileSync('git', ['checkout', '--quiet', revision], { cwd: folder });
  execSync('npm run build', { cwd: folder, stdio: 'inherit' });
  return folder;
}

/** @param {import('./release/build.js').Build} build */
async function pin(build) {
  const [snapshot, checkpoint] = [await makeSnapshot(build), await makeCheckpoint(build)];
  const records = {
    exports: await exportsOf(build),
    declarations: declarationsOf(build),
    presets: { ...(await build.load('./presets')) },
    commands: commandsOf(build),
    'field-defaults': await fieldDefaultsOf(build),
    'field-values': await acceptedValuesOf(build),
    defaults: await defaultsOf(build),
    snapshot: await replaySnapshot(build, snapshot),
    checkpoint: await replayCheckpoint(build, checkpoint),
    editor: await editorDataOf(build),
  };
  const folder = `test/release/${build.manifest.version}`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/world.snapshot`, snapshot);
  writeFileSync(`${folder}/run.checkpoint`, checkpoint);
  for (const [name, record] of Object.entries(records)) writeFileSync(`${folder}/${name}.json`, print(record));
}

/**
 * One line for each entry, so that a difference is easy to find.
 * @param {object} record
 */
function print(record) {
  const lines = Object.entries(record).map(([key, value]) => `  ${JSON.stringify(key)}: ${JSON.stringify(value)}`);
  return `{\n${lines.join(',\n')}\n}\n`;
}
