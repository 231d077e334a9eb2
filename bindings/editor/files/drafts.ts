// Unsaved work. The tab's own storage keeps two tabs from mixing. The database holds any size and outlasts the tab,
// but a tab that closes drops the writes that it has not finished, so local storage holds each until it is there.
import { get, set } from 'idb-keyval';

const keyFor = (name: string) => `motes-editor:${name}`;

/** The tab's own draft comes first, unless only the database's, which another tab may have left, holds work. */
export async function readDraft<Draft>(
  name: string,
  holdsWork: (draft: Draft) => boolean = () => true,
): Promise<Draft | undefined> {
  const own = await parsed<Draft>(() => sessionStorage.getItem(keyFor(name)));
  if (own && holdsWork(own)) return own;
  const shared = await parsed<Draft>(() => readShared(keyFor(name)));
  return shared && holdsWork(shared) ? shared : (own ?? shared);
}

const readShared = (key: string) => attempt(() => localStorage.getItem(key)) ?? get<string>(key);

async function parsed<Draft>(read: () => string | null | Promise<string | undefined>): Promise<Draft | undefined> {
  try {
    return JSON.parse((await read()) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

/** The latest write of each key, until the database has it. */
const unfinished = new Map<string, { readonly outlastsTab: boolean }>();

/** Whether closing the tab now would lose something. */
export const isDraftAtRisk = () => [...unfinished.values()].some(({ outlastsTab }) => !outlastsTab);

export async function writeDraft(name: string, draft: unknown): Promise<void> {
  const key = keyFor(name);
  const text = JSON.stringify(draft);
  attempt(() => replace(sessionStorage, key, text));
  const write = { outlastsTab: attempt(() => replace(localStorage, key, text)) ?? false };
  unfinished.set(key, write);
  try {
    await set(key, text);
  } catch {
    // With no database, local storage has to do, or else the page asks before it is left.
    return;
  }
  if (unfinished.get(key) !== write) return;
  unfinished.delete(key);
  // Any other text there is another tab's, on its way to the database.
  attempt(() => localStorage.getItem(key) === text && localStorage.removeItem(key));
}

/** The old text goes first, so that it is not taken for the latest when the new one does not fit. */
function replace(storage: Storage, key: string, text: string): true {
  storage.removeItem(key);
  storage.setItem(key, text);
  return true;
}

/** Storage throws when it is full, and on any mention when the user has blocked it. */
function attempt<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
