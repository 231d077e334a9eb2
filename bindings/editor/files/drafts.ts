// Unsaved work, kept twice. The tab's own storage is written at once, so even an instant reload finds it, and two
// tabs do not mix. The database holds any size, and outlasts the tab.
import { get, set } from 'idb-keyval';

const keyFor = (name: string) => `motes-editor:${name}`;

/** The tab's own draft comes first, unless only the database's, which another tab may have left, holds work. */
export async function readDraft<Draft>(
  name: string,
  holdsWork: (draft: Draft) => boolean = () => true,
): Promise<Draft | undefined> {
  const own = await parsed<Draft>(() => sessionStorage.getItem(keyFor(name)));
  if (own && holdsWork(own)) return own;
  const shared = await parsed<Draft>(() => get(keyFor(name)));
  return shared && holdsWork(shared) ? shared : (own ?? shared);
}

async function parsed<Draft>(read: () => string | null | Promise<string | undefined>): Promise<Draft | undefined> {
  try {
    return JSON.parse((await read()) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

let unkept = false;
let writes = 0;

/** Whether leaving the page now would lose something. */
export const isDraftAtRisk = () => unkept;

export async function writeDraft(name: string, draft: unknown): Promise<void> {
  const text = JSON.stringify(draft);
  const write = ++writes;
  unkept = !keepInTab(keyFor(name), text);
  try {
    await set(keyFor(name), text);
    if (write === writes) unkept = false;
  } catch {
    // With no database, the tab's copy has to do, or else the page asks before it is left.
  }
}

function keepInTab(key: string, text: string): boolean {
  try {
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
