import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Contents, ServedFile } from '../../protocol/edit-session.js';
import { digest } from '../files/digest.js';
import { readText } from '../files/input.js';
import { writeOutput } from '../files/output.js';

/** A file that the editor saves to, and that other programs may be changing meanwhile. */
export class EditedFile {
  readonly path: string;
  readonly #textWhileMissing: string;
  #latestSave: Promise<unknown> = Promise.resolve();

  constructor(path: string, textWhileMissing: string) {
    this.path = resolve(path);
    this.#textWhileMissing = textWhileMissing;
  }

  async read(): Promise<ServedFile> {
    const text = existsSync(this.path) ? await readText(this.path) : undefined;
    const version = text === undefined ? null : digest(text);
    return { name: basename(this.path), path: this.path, text: text ?? this.#textWhileMissing, version };
  }

  /** Writes only over the expected version. Saves take turns, so that of two from one version the second is refused. */
  save({ text, version }: Contents): Promise<{ saved: boolean; file: ServedFile }> {
    const attempt = this.#latestSave.then(async () => {
      const file = await this.read();
      if (file.version !== version) return { saved: false, file };
      await writeOutput(this.path, file.text.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text);
      return { saved: true, file: await this.read() };
    });
    this.#latestSave = attempt.catch(() => {});
    return attempt;
  }
}
