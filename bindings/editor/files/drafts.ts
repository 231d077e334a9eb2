// Unsaved work. Each page has a draft of its own, so nothing done in one tab can take away another's.
import type { Version } from '../../protocol/edit-session.js';
import { attempt, readShelf, shelve, store } from './shelf.js';

/** On a static page, Undo can lead back to another file. */
export interface EarlierFile {
  readonly name: string;
  readonly savedText: string;
}

export interface Draft extends EarlierFile {
  readonly text: string;
  readonly version: Version;
  readonly history: readonly string[];
  /** An entry for each of `history`. This and the rest are missing from the drafts of 0.1.0. */
  readonly files?: readonly (EarlierFile | null)[];
  readonly usedAt?: number;
  /** Tells this state of a draft from any other. */
  readonly stamp?: string;
  /** The stamps of drafts that are no longer needed: the one that this began from, and those that held no work. */
  readonly replaces?: readonly string[];
}

/** The drafts of one file, and this page's place among them. */
export class Drafts {
  /** The tab's own draft, unless only one that another tab has left holds work. */
  readonly start: Draft | undefined;
  readonly #key: string;
  readonly #ownKey: string;
  readonly #channel = new BroadcastChannel('motes-editor:drafts');
  readonly #closed = new AbortController();
  readonly #replaces: readonly string[];
  #awaitsChange: boolean;
  #shelved: Draft | undefined;

  static async of(name: string, holdsWork: (draft: Draft) => boolean): Promise<Drafts> {
    const key = `motes-editor:${name}`;
    const shelf = [...(await readShelf((other) => other === key || other.startsWith(`${key}\n`)))];
    const drafts = shelf.map(([, text]) => parsed(text));
    const replaced = new Set(drafts.flatMap((draft) => draft?.replaces ?? []));
    const current = drafts.filter((draft, i): draft is Draft => {
      const isCurrent = draft !== undefined && !replaced.has(stampOf(draft));
      if (!isCurrent) void shelve(shelf[i][0], '');
      return isCurrent;
    });
    return new Drafts(key, current, holdsWork);
  }

  private constructor(key: string, shared: Draft[], holdsWork: (draft: Draft) => boolean) {
    this.#key = key;
    this.#ownKey = `${key}\n${newStamp()}`;
    const own = parsed(attempt(() => sessionStorage.getItem(key)));
    shared.sort((a, b) => (b.usedAt ?? 0) - (a.usedAt ?? 0));
    const start = [...(own ? [own] : []), ...shared].find(holdsWork) ?? own ?? shared[0];
    this.start = start;
    this.#replaces = shared.filter((draft) => !holdsWork(draft) || draft.text === start?.text).map(stampOf);
    this.#awaitsChange = !start || !holdsWork(start) || shared.some(({ text }) => text === start.text);

    // Work that is still open in this tab is not another's to replace, so it gets a new stamp.
    const keep = () => this.#shelved && holdsWork(this.#shelved) && this.#shelve(this.#shelved);
    this.#channel.onmessage = ({ data }) => data.includes(this.#shelved?.stamp) && keep();
    window.addEventListener('pagehide', keep, { signal: this.#closed.signal });
  }

  /** The first call only says what the page began with, which others already have. */
  write(draft: Draft): void {
    store('sessionStorage', this.#key, JSON.stringify(draft));
    if (this.#awaitsChange) this.#awaitsChange = false;
    else {
      if (!this.#shelved) this.#channel.postMessage(this.#replaces);
      this.#shelve({ ...draft, usedAt: Date.now(), replaces: this.#replaces });
    }
  }

  close(): void {
    this.#closed.abort();
    this.#channel.close();
  }

  #shelve(draft: Draft): void {
    this.#shelved = { ...draft, stamp: newStamp() };
    void shelve(this.#ownKey, JSON.stringify(this.#shelved));
  }
}

const newStamp = () => crypto.getRandomValues(new Uint32Array(2)).join('-');
const stampOf = ({ stamp = 'unstamped' }: Draft) => stamp;

function parsed(text: string | null | undefined): Draft | undefined {
  return attempt(() => JSON.parse(text || 'null')) ?? undefined;
}
