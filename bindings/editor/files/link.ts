// A link carries the effect's text after its "#", which a browser never sends to a server: deflated, then in base64url.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';

const PREFIX = '#effect=';
/** The most JSON that Motes reads. */
const MOST_BYTES = 16 * 2 ** 20;

export function linkTo(text: string): string {
  const base64 = btoa(strFromU8(deflateSync(strToU8(text), { level: 9 }), true));
  const encoded = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return location.origin + location.pathname + PREFIX + encoded;
}

/** The text in the page's address, if any. It leaves the address, so that a reload does not undo later edits. */
export function takeLinkedText(): string | undefined {
  const { hash } = location;
  if (!hash.startsWith(PREFIX)) return undefined;
  history.replaceState(null, '', location.pathname);
  const bytes = strToU8(atob(hash.slice(PREFIX.length).replaceAll('-', '+').replaceAll('_', '/')), true);
  return strFromU8(inflateSync(bytes, { out: new Uint8Array(MOST_BYTES) }));
}
