import { statSync } from 'node:fs';
import { suggest } from '../../core/checks/nearest.js';
import { fold } from '../../core/checks/spelling.js';
import { checkEffect, type EffectDefinition, MotesError, type ParseOptions } from '../../index.js';
import * as presetExports from '../../presets/index.js';
import { fileError, inFile } from '../files/errors.js';
import { readText } from '../files/input.js';
import { checkFileName } from '../files/names.js';

/** Options for {@link loadEffect}. */
export interface LoadOptions extends ParseOptions {
  /** Stops the reading, which then rejects with the code `interrupted`. */
  readonly signal?: AbortSignal;
}

/**
 * Reads an effect from a file, from standard input (`-`) or, when no file has that name, from the presets.
 *
 * @throws {@link MotesError} whose message starts with `file:line:column`.
 */
export async function loadEffect(source: string, { modules, signal }: LoadOptions = {}): Promise<EffectDefinition> {
  const { effect, errors } = checkEffect(await readEffectText(source, signal), { modules });
  if (!effect) throw inFile(source, errors[0]);
  return effect;
}

export async function readEffectText(source: string, signal?: AbortSignal): Promise<string> {
  checkFileName(source, 'effect');
  if (!/^\w[\w-]*$/.test(source) || isReadable(source)) return readEffectFile(source, signal);
  const presets = Object.entries(presetExports).filter(([, preset]) => 'emitters' in preset);
  const found = presets.find(([name]) => fold(name) === fold(source));
  if (found) return JSON.stringify(found[1]);
  const advice = suggest(
    source,
    presets.map(([name]) => name),
  );
  throw new MotesError('read-failed', `no file or preset is named "${source}". ${advice}`);
}

async function readEffectFile(file: string, signal: AbortSignal | undefined): Promise<string> {
  const text = await readText(file, signal);
  if (text.includes('\0')) throw fileError('read', file, new Error('it is binary, and an effect is JSON text'));
  return text;
}

/** A folder of frames is often named after its preset, and must not hide it. */
function isReadable(file: string): boolean {
  return statSync(file, { throwIfNoEntry: false })?.isDirectory() === false;
}
