import { batch, computed, effect, type Signal, signal } from '@preact/signals';
import type { ServedFile, Slot, Version } from '../../protocol/edit-session.js';
import { earlierSteps, record, type Step, setEarlierSteps } from '../model/history.js';
import { ask, notify, notifyFailure } from '../model/notices.js';
import { download } from './browser.js';
import { type Draft, Drafts, type EarlierFile } from './drafts.js';
import { put, readFromDisk } from './server.js';

const MOST_HISTORY_CHARACTERS = 200_000;

export const withPlainLineEnds = (text: string) => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

/** A text, the file that it is saved to or downloaded as, and the draft that keeps it meanwhile. */
export class SavedText {
  readonly name = signal('');
  readonly savedText = signal('');
  /** Null while the file is not on disk. */
  readonly version = signal<Version>(null);
  /** Where Save writes. Without one, Save downloads. */
  readonly path = signal<string | undefined>(undefined);
  readonly isChanged = computed(() => this.#text.value !== this.savedText.value);
  readonly #text: Signal<string>;
  readonly #slot: Slot;
  /** Counts the calls to the server, each of which makes the last one's failure old news. */
  readonly #attempts = signal(0);
  #stopDrafting: (() => void) | undefined;
  #isSaving = false;

  constructor(text: Signal<string>, slot: Slot) {
    this.#text = text;
    this.#slot = slot;
  }

  /** Starts from a file, or from its draft, and says so if there was unsaved work to bring back. */
  async open(file: Pick<ServedFile, 'name' | 'text'> & Partial<ServedFile>): Promise<void> {
    const text = withPlainLineEnds(file.text);
    const version = file.version ?? null;
    const holdsWork = (draft: Draft) => draft.text !== draft.savedText && draft.text !== text;
    const drafts = await Drafts.of(`${this.#slot}:${file.path ?? file.name}`, holdsWork);
    const draft = drafts.start;
    const isUnsaved = draft !== undefined && holdsWork(draft);
    // The draft keeps the version that it was made from, so that saving it still notices a change on disk.
    const start = draft && (isUnsaved || !file.path) ? draft : { name: file.name, text, savedText: text, version };
    this.#stopDrafting?.();
    batch(() => {
      this.path.value = file.path;
      this.name.value = start.name;
      this.version.value = start.version;
      this.savedText.value = file.path ? text : start.savedText;
      this.#text.value = start.text;
      setEarlierSteps(this.#text, draft?.text === start.text ? this.#stepsIn(draft) : []);
    });
    const stop = effect(() => drafts.write(this.#draft()));
    this.#stopDrafting = () => {
      stop();
      drafts.close();
    };
    if (!isUnsaved) return;
    if (start.version === version) return notify('success', 'Your unsaved changes are back');
    const detail = `${file.name} has changed on disk since you made them. Save asks which version to keep.`;
    notify('warning', 'Your unsaved changes are back', [detail], () => this.version.value);
  }

  /** Takes the place of the text, as one step of undo. With no path to save to, it is now the file being edited. */
  replace(text: string, name: string, alongside: readonly (readonly [Signal<unknown>, unknown])[]): void {
    const file = this.path.value ? [] : this.#signalsOf({ name, savedText: text });
    record({ target: this.#text, value: text, alongside: new Map([...alongside, ...file]) });
  }

  /** Goes back to what is on disk now. Undo takes this back too. */
  async revert(): Promise<void> {
    const path = this.path.value;
    if (!path) return record({ target: this.#text, value: this.savedText.value });
    this.#attempts.value++;
    try {
      this.#load(await readFromDisk(this.#slot, path));
    } catch (failure) {
      notifyFailure(`${this.name.value} could not be read`, failure, () => this.#attempts.value);
    }
  }

  download(): void {
    download(this.name.value, this.#text.value);
    if (!this.path.value) this.savedText.value = this.#text.value;
  }

  async save(): Promise<void> {
    const path = this.path.value;
    if (!path) return this.download();
    if (this.#isSaving) return;
    this.#isSaving = true;
    this.#attempts.value++;
    try {
      await this.#saveOver(path, this.version.value);
    } catch (cause) {
      notifyFailure(`${this.name.value} was not saved`, cause, () => this.#attempts.value);
    } finally {
      this.#isSaving = false;
    }
  }

  async #saveOver(path: string, version: Version): Promise<void> {
    const text = this.#text.value;
    const { saved, file } = await put(this.#slot, { path, text, version });
    if (saved) {
      this.#markSaved(text, file.version);
      return notify('success', `Saved ${file.name}`);
    }
    const answer = await (file.version === null
      ? ask(`${file.name} changed on disk`, 'It has been moved or deleted since it was opened.', ['Save it again'])
      : ask(
          `${file.name} changed on disk`,
          'Something else has written it since it was opened. If you load that version, Undo brings yours back.',
          ['Load from disk', 'Overwrite'],
        ));
    if (answer === 'Load from disk') this.#load(file);
    else if (answer) await this.#saveOver(path, file.version);
  }

  #load({ text, version }: ServedFile): void {
    batch(() => {
      record({ target: this.#text, value: withPlainLineEnds(text) });
      this.#markSaved(this.#text.value, version);
    });
  }

  #markSaved(text: string, version: Version): void {
    batch(() => {
      this.savedText.value = text;
      this.version.value = version;
    });
  }

  #signalsOf({ name, savedText }: EarlierFile): [Signal<unknown>, unknown][] {
    return [
      [this.name, name],
      [this.savedText, savedText],
    ];
  }

  #stepsIn({ history, files }: Draft): Step[] {
    return history.map((value, i) => {
      const file = files?.[i];
      return { target: this.#text, value, alongside: file ? new Map(this.#signalsOf(file)) : undefined };
    });
  }

  #draft(): Draft {
    const history: string[] = [];
    const files: (EarlierFile | null)[] = [];
    let room = MOST_HISTORY_CHARACTERS;
    for (const { value, alongside } of earlierSteps(this.#text).reverse()) {
      if (room <= 0) break;
      const [name, savedText = ''] = [this.name, this.savedText].map(
        (each) => alongside?.get(each) as string | undefined,
      );
      history.unshift(value);
      files.unshift(name === undefined ? null : { name, savedText });
      room -= value.length + savedText.length;
    }
    return {
      name: this.name.value,
      text: this.#text.value,
      savedText: this.savedText.value,
      version: this.version.value,
      history,
      files,
    };
  }
}
