import { batch, computed, effect, type Signal, signal } from '@preact/signals';
import type { ServedFile, Slot, Version } from '../../protocol/edit-session.js';
import { earlierValues, record, setEarlierValues } from '../model/history.js';
import { ask, notify, notifyFailure } from '../model/notices.js';
import { download } from './browser.js';
import { readDraft, writeDraft } from './drafts.js';
import { put } from './server.js';

interface Draft {
  readonly name: string;
  readonly text: string;
  readonly savedText: string;
  readonly version: Version;
  readonly history: readonly string[];
}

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
  #stopDrafting: (() => void) | undefined;
  #isSaving = false;

  constructor(text: Signal<string>, slot: Slot) {
    this.#text = text;
    this.#slot = slot;
  }

  /** Starts from a file, or from its draft. Resolves to whether there was unsaved work to bring back. */
  async open(file: Pick<ServedFile, 'name' | 'text'> & Partial<ServedFile>): Promise<boolean> {
    const key = `${this.#slot}:${file.path ?? file.name}`;
    const text = withPlainLineEnds(file.text);
    const holdsWork = (draft: Draft) => draft.text !== draft.savedText && draft.text !== text;
    const draft = await readDraft(key, holdsWork);
    const isUnsaved = draft !== undefined && holdsWork(draft);
    // The draft keeps the version that it was made from, so that saving it still notices a change on disk.
    const start =
      draft && (isUnsaved || !file.path)
        ? draft
        : { name: file.name, text, savedText: text, version: file.version ?? null };
    this.#stopDrafting?.();
    batch(() => {
      this.path.value = file.path;
      this.name.value = start.name;
      this.version.value = start.version;
      this.savedText.value = start.savedText;
      this.#text.value = start.text;
      setEarlierValues(this.#text, draft?.text === start.text ? draft.history : []);
    });
    this.#stopDrafting = effect(() => void writeDraft(key, this.#draft()));
    return isUnsaved;
  }

  /** Undo takes this back too. */
  revert(): void {
    record(this.#text, this.savedText.value);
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
    try {
      await this.#saveOver(path, this.version.value);
    } catch (cause) {
      notifyFailure(`${this.name.value} was not saved`, cause);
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
    if (answer === 'Load from disk') {
      record(this.#text, withPlainLineEnds(file.text));
      this.#markSaved(this.#text.value, file.version);
    } else if (answer) await this.#saveOver(path, file.version);
  }

  #markSaved(text: string, version: Version): void {
    batch(() => {
      this.savedText.value = text;
      this.version.value = version;
    });
  }

  #draft(): Draft {
    const history: string[] = [];
    let room = MOST_HISTORY_CHARACTERS;
    for (const value of earlierValues(this.#text).reverse()) {
      if (room <= 0) break;
      history.unshift(value);
      room -= value.length;
    }
    return {
      name: this.name.value,
      text: this.#text.value,
      savedText: this.savedText.value,
      version: this.version.value,
      history,
    };
  }
}
