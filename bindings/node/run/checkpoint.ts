// A checkpoint is two lines of text and a snapshot:
//   motes-checkpoint 1 <SHA-256 of all that follows this line>
//   {"steps":…,"dt":…,"seed":…,"effect":…,"plugins":[…],"providers":…,"conditions":…,"level":…}
import { readFile } from 'node:fs/promises';
import { MotesError } from '../../index.js';
import { digest } from '../files/digest.js';
import { fileError } from '../files/errors.js';
import type { Output } from '../files/output.js';
import type { BatchOptions, Scene } from '../scene/batch-options.js';
import type { Conditions } from '../scene/conditions.js';
import type { Simulation } from '../scene/simulation.js';

const MARK = 'motes-checkpoint';
const VERSION = 1;

export interface Checkpoint extends ReturnType<typeof describeScene> {
  readonly file: string;
  readonly steps: number;
  readonly snapshot: Uint8Array;
}

export async function writeCheckpoint(output: Output, { world, scene }: Simulation, steps: number): Promise<void> {
  const facts = `${JSON.stringify({ steps, ...describeScene(scene) })}\n`;
  const snapshot = world.snapshot();
  await output.write(`${MARK} ${VERSION} ${digest(facts, snapshot)}\n${facts}`);
  await output.write(snapshot);
}

export async function readCheckpoint(file: string): Promise<Checkpoint> {
  const bytes = await readFile(file).catch((error) => {
    throw fileError('read', file, error);
  });
  const [, version, checksum] = bytes.toString('latin1', 0, 100).match(new RegExp(`^${MARK} (\\d+) (\\w*)`)) ?? [];
  if (!version) throw refusal(file, 'it is not a checkpoint of motes run.');
  if (Number(version) > VERSION) throw refusal(file, 'a newer version of Motes wrote it.');
  const rest = bytes.subarray(bytes.indexOf('\n') + 1);
  if (digest(rest) !== checksum) throw refusal(file, 'it is damaged or incomplete.');
  const end = rest.indexOf('\n');
  return { ...JSON.parse(rest.toString('utf8', 0, end)), file, snapshot: rest.subarray(end + 1) };
}

/** The scene with the checkpoint's step and seed. Anything that would make it another run is refused. */
export function resumedScene(scene: Scene, options: BatchOptions, checkpoint: Checkpoint): Scene {
  const { file, dt, seed, plugins, providers } = checkpoint;
  const now = describeScene(scene);
  if (now.effect !== checkpoint.effect)
    throw refusal(file, 'it was made from another effect, or before this one was changed.');
  for (const key of ['dt', 'seed'] as const) {
    if (options[key] !== undefined && options[key] !== checkpoint[key])
      throw refusal(file, `it was made with a ${key} of ${checkpoint[key]}, not ${options[key]}.`);
  }
  if (String(now.plugins) !== String(plugins) || now.providers !== providers) {
    const needs = `modules: ${plugins.join(', ') || 'none'}; collision providers: ${providers}`;
    throw refusal(file, `it was made with other plugins (${needs}). Load the same ones.`);
  }
  if (now.level !== checkpoint.level)
    throw refusal(file, 'it was made with another scene, or with none. Give the same one.');
  // The snapshot holds them, so they need not be given again.
  for (const [key, value] of Object.entries(now.conditions ?? {})) {
    const saved = JSON.stringify(checkpoint.conditions?.[key as keyof Conditions], sortingKeys);
    if (JSON.stringify(value, sortingKeys) !== saved)
      throw refusal(file, `it was made with ${key} of ${saved ?? 'its defaults'}.`);
  }
  return { ...scene, dt, seed, conditions: checkpoint.conditions ?? {} };
}

function describeScene({ dt, seed, definition, modules, providers, conditions, level }: Scene) {
  const plugins = [...new Set(modules.map(({ type }) => type))].sort();
  return {
    dt,
    seed,
    effect: digest(JSON.stringify(definition, sortingKeys)),
    plugins,
    providers: providers.length,
    conditions: Object.keys(conditions).length > 0 ? conditions : undefined,
    level: level?.digest,
  };
}

/** A formatter may have reordered the file. */
function sortingKeys(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

function refusal(file: string, reason: string): MotesError {
  return new MotesError('read-failed', `cannot resume from ${file}: ${reason}`);
}
