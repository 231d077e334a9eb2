// The page's side of `motes edit`. A static page has no server, and no session.
import { signal } from '@preact/signals';
import type { Contents, ServedFile, Session, Slot } from '../../protocol/edit-session.js';

export const session = signal<Session | undefined>(undefined);

export async function loadSession(): Promise<void> {
  if ('served' in document.documentElement.dataset) session.value = await (await call('api/session')).json();
}

export async function readFromDisk(slot: Slot, path: string): Promise<ServedFile> {
  const now: Session = await (await call('api/session')).json();
  const file = slot === 'effect' ? now.effect : now.model?.offsets;
  if (file?.path !== path) throw new Error('“motes edit” is now editing another file. Start it again on this one.');
  return file;
}

/** Not `saved` when the file is no longer the version given. Either way, `file` is what is on disk now. */
export async function put(slot: Slot, contents: Contents): Promise<{ saved: boolean; file: ServedFile }> {
  const response = await call(`api/${slot}`, { method: 'PUT', body: JSON.stringify(contents) });
  const file: ServedFile = await response.json();
  const now = session.value;
  // Opening the model again starts from these.
  if (slot === 'offsets' && now?.model) session.value = { ...now, model: { ...now.model, offsets: file } };
  return { saved: response.ok, file };
}

async function call(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((cause) => {
    throw new Error('“motes edit” does not answer. Start it again, or download your work.', { cause });
  });
  if (!response.ok && response.status !== 409) throw new Error(await response.text());
  return response;
}
