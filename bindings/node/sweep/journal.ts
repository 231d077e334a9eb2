import { appendFileSync, createReadStream, existsSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { digest } from '../files/digest.js';
import { fileError } from '../files/errors.js';
import { packageVersion } from '../process/package-files.js';
import type { Result } from './measure.js';
import type { Study } from './worker.js';

/**
 * A sweep's finished runs, a line each, kept beside its output until that is complete. Its name holds a
 * digest of all that decides the rows, so only the very same sweep ever takes it up.
 */
export class Journal {
  #lines = 0;

  private constructor(readonly file: string) {}

  /** There is none for standard output, a pipe or a device. */
  static beside(out: string | undefined, study: Study, runs: object): Journal | undefined {
    if (out === undefined || out === '-' || statSync(out, { throwIfNoEntry: false })?.isFile() === false)
      return undefined;
    const plugins = study.plugins.map((file) => readFileSync(file, 'utf8'));
    return new Journal(
      `${out}.${shortDigest(JSON.stringify([packageVersion(), { ...study, plugins, level: study.level?.digest }, runs]))}.partial`,
    );
  }

  /** Yields the runs that were kept, and cuts off a line that was torn and all that follows it. */
  async *replay(): AsyncGenerator<Result> {
    if (!existsSync(this.file)) return;
    const input = createReadStream(this.file);
    try {
      const { size } = statSync(this.file);
      let sound = 0;
      for await (const line of createInterface({ input })) {
        const json = line.slice(line.indexOf(' ') + 1);
        if (line !== this.#line(json) || sound + Buffer.byteLength(line) >= size) break;
        sound += Buffer.byteLength(line) + 1;
        this.#lines++;
        yield JSON.parse(json);
      }
      truncateSync(this.file, sound);
    } catch (error) {
      throw fileError('read', this.file, error);
    } finally {
      input.destroy();
    }
  }

  add(result: Result): void {
    try {
      appendFileSync(this.file, `${this.#line(JSON.stringify(result))}\n`);
    } catch (error) {
      throw fileError('write', this.file, error);
    }
    this.#lines++;
  }

  remove(): void {
    rmSync(this.file, { force: true });
  }

  /** The check covers the line's place too, in case two processes ever wrote at once. */
  #line(json: string): string {
    return `${shortDigest(`${this.#lines} ${json}`)} ${json}`;
  }
}

function shortDigest(text: string): string {
  return digest(text).slice(0, 12);
}
