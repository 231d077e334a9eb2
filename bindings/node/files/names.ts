// What the name of an output says: its format, and where a frame's number goes.
import { realpathSync } from 'node:fs';
import { basename, extname, resolve } from 'node:path';
import { badArgument } from '../../core/checks/arguments.js';
import { MotesError } from '../../index.js';

const ALIASES = new Map([
  ['feather', 'arrow'],
  ['ipc', 'arrow'],
  ['ndjson', 'jsonl'],
]);
/** `####` as in Blender, or `%04d` as in ffmpeg. */
const FRAME_NUMBER = /(?:#{2,}|%(?:0\d)?d)(?=[^\\/]*$)/;

/**
 * The format that is asked for, or else the extension's. Standard output takes the first of `formats`.
 *
 * @param option - The option that named the file.
 */
export function chooseFormat<Format extends string>(
  file: string,
  asked: string | undefined,
  formats: readonly Format[],
  option = 'out',
): Format {
  checkFileName(file, option);
  const name = String(asked ?? (file === '-' ? formats[0] : extname(file).slice(1))).toLowerCase();
  const format = formats.find((known) => known === (ALIASES.get(name) ?? name));
  if (!format && asked !== undefined) throw badArgument(`one of ${formats.join(', ')}`, asked, 'format');
  if (!format)
    throw badArgument(`a name that ends in ${formats.map((known) => `.${known}`).join(', ')}`, basename(file), option);
  if (file === '-' && process.stdout.isTTY && format !== 'csv' && format !== 'jsonl')
    throw new MotesError(
      'invalid-argument',
      `${format} is binary, and standard output is a terminal. Redirect it, or name a file.`,
      { path: option },
    );
  return format;
}

export function hasFrameNumber(file: string): boolean {
  return FRAME_NUMBER.test(file);
}

/** With no place marked for it, the number goes before the extension. */
export function frameName(file: string, frame: number): string {
  const extension = extname(file);
  const pattern = hasFrameNumber(file) ? file : `${file.slice(0, file.length - extension.length)}-####${extension}`;
  return pattern.replace(FRAME_NUMBER, (mark) =>
    String(frame).padStart(mark[0] === '#' ? mark.length : Number(mark.slice(1, -1)), '0'),
  );
}

/** Refuses outputs, by option, that would land on each other or on an input. */
export function checkDistinct(outputs: Readonly<Record<string, string | undefined>>, inputs: readonly unknown[]): void {
  const taken = new Set(
    inputs.filter((input) => typeof input === 'string' && input !== '-').map((input) => identity(input as string)),
  );
  for (const [option, file] of Object.entries(outputs)) {
    if (file === undefined) continue;
    checkFileName(file, option);
    if (taken.has(identity(file)))
      throw new MotesError('invalid-argument', `${file} is already in use as an input or another output.`, {
        path: option,
      });
    taken.add(identity(file));
  }
}

function identity(file: string): string {
  try {
    return file === '-' ? file : realpathSync(file);
  } catch {
    return resolve(file);
  }
}

export function checkFileName(value: string, name: string): void {
  if (typeof value !== 'string' || value === '') throw badArgument("a file's name", value, name);
}
