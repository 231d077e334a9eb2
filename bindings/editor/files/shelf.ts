// Texts that outlast the tab. The database holds any size, but a tab that closes drops the writes that it has not
// finished, so local storage holds each until it is there.
import { del, get, keys, set } from 'idb-keyval';

/** The latest write of each key, until the database has it. */
const unfinished = new Map<string, { readonly outlastsTab: boolean }>();

/** Whether closing the tab now would lose something. */
export const isShelfAtRisk = () => [...unfinished.values()].some(({ outlastsTab }) => !outlastsTab);

/** The texts whose keys pass a test, by key. */
export async function readShelf(isWanted: (key: string) => boolean): Promise<Map<string, string>> {
  const waiting = attempt(() => Object.entries<string>(localStorage).filter(([key]) => isWanted(key))) ?? [];
  const texts = new Map<string, string>();
  try {
    for (const key of (await keys<string>()).filter(isWanted)) texts.set(key, (await get<string>(key)) ?? '');
  } catch {
    // With no database, local storage has it all.
  }
  for (const [key, text] of waiting) texts.set(key, text);
  return texts;
}

/** An empty text removes the key. */
export async function shelve(key: string, text: string): Promise<void> {
  const write = { outlastsTab: store('localStorage', key, text) || text === '' };
  unfinished.set(key, write);
  try {
    await (text === '' ? del(key) : set(key, text));
  } catch {
    // With no database, local storage has to do, or else the page asks before it is left.
    if (text !== '') return;
  }
  if (unfinished.get(key) !== write) return;
  unfinished.delete(key);
  // Any other text there is another tab's, on its way to the database.
  attempt(() => localStorage.getItem(key) === text && localStorage.removeItem(key));
}

/** Returns whether it fitted. The old text goes first, so that it is not taken for the latest when it does not. */
export function store(storage: 'localStorage' | 'sessionStorage', key: string, text: string): boolean {
  const fitted = attempt(() => {
    window[storage].removeItem(key);
    window[storage].setItem(key, text);
    return true;
  });
  return fitted ?? false;
}

/** Storage throws when it is full, and on any mention when the user has blocked it. */
export function attempt<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
