import { randomBytes } from 'node:crypto';
import {
  closeSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { fileError } from './errors.js';

type Data = Uint8Array | string;

interface Destination {
  /** Resolves once the data has been taken, so a caller that waits for it never runs ahead of a slow reader. */
  write(data: Data): Promise<void>;
  /** Ends the writing. Closing twice is harmless. */
  close(): Promise<void>;
}

/** Somewhere to write. A file is written under another name, and takes its own only when all is well. */
export type Output = Destination;

/** Opens a file, making its folder if need be, or standard output for `-`. */
export type OpenOutput = (file: string) => Promise<Output>;

/**
 * Runs `work`, which may open any number of outputs. If it succeeds they all take their places; if
 * it fails, or the process exits, files of the same names stay as they were.
 */
export async function withOutputs<Result>(work: (open: OpenOutput) => Promise<Result>): Promise<Result> {
  const outputs: Output[] = [];
  const drafts: Draft[] = [];
  const discard = () => {
    for (const draft of drafts) draft.discard();
  };
  process.on('exit', discard);
  try {
    const result = await work(async (file) => {
      const destination = await naming(file, () => openDestination(file));
      if (destination instanceof Draft) drafts.push(destination);
      const output = {
        write: (data: Data) => naming(file, () => destination.write(data)),
        close: () => naming(file, () => destination.close()),
      };
      outputs.push(output);
      return output;
    });
    for (const output of outputs) await output.close();
    for (const draft of drafts) draft.publish();
    return result;
  } catch (error) {
    discard();
    await Promise.allSettled(outputs.map((output) => output.close()));
    throw error;
  } finally {
    process.off('exit', discard);
  }
}

/** Writes a whole file, or standard output for `-`. A failure leaves an existing file as it was. */
export function writeOutput(file: string, data: Data): Promise<void> {
  return withOutputs(async (open) => (await open(file)).write(data));
}

async function naming<Result>(file: string, action: () => Promise<Result>): Promise<Result> {
  try {
    return await action();
  } catch (error) {
    throw fileError('write', file, error);
  }
}

async function openDestination(file: string): Promise<Destination> {
  if (file === '-') return { write: writeToStandardOutput, close: async () => {} };
  const existing = statSync(file, { throwIfNoEntry: false });
  if (!existing || existing.isFile()) return new Draft(file, existing?.mode);
  // A device or a named pipe cannot be replaced.
  const handle = await open(file, 'w');
  return { write: (data) => handle.writeFile(data), close: () => handle.close() };
}

async function writeToStandardOutput(data: Data): Promise<void> {
  // Node's stream takes no notice when a file accepts only part of a write, as one on a full disk does.
  if (fstatSync(1).isFile()) return writeFileSync(1, data);
  return new Promise((done, fail) => process.stdout.write(data, (error) => (error ? fail(error) : done())));
}

class Draft implements Destination {
  readonly #name: string;
  readonly #target: string;
  readonly #path: string;
  readonly #replaces: boolean;
  #descriptor: number | undefined;

  constructor(name: string, mode: number | undefined) {
    this.#name = name;
    this.#replaces = mode !== undefined;
    this.#target = followLinks(name);
    // Renaming would replace even a read-only file.
    if (this.#replaces) closeSync(openSync(this.#target, 'r+'));
    const folder = dirname(this.#target);
    mkdirSync(folder, { recursive: true });
    this.#path = join(folder, `.motes-${randomBytes(6).toString('hex')}.tmp`);
    this.#descriptor = openSync(this.#path, 'wx');
    if (mode !== undefined) fchmodSync(this.#descriptor, mode);
  }

  async write(data: Data): Promise<void> {
    writeFileSync(this.#descriptor as number, data);
  }

  async close(): Promise<void> {
    // An old file gives way only to one that would survive a power cut. A new one need not wait for the disk.
    if (this.#replaces && this.#descriptor !== undefined) fsyncSync(this.#descriptor);
    this.#release();
  }

  publish(): void {
    try {
      renameSync(this.#path, this.#target);
    } catch (error) {
      throw fileError('write', this.#name, error);
    }
  }

  discard(): void {
    this.#release();
    rmSync(this.#path, { force: true });
  }

  #release(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** A link stays a link, even one to a file that is not there yet. */
function followLinks(file: string): string {
  const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? followLinks(resolve(realpathSync(dirname(file)), readlinkSync(file))) : file;
}
