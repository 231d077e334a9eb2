// The editor's page uses this too, so it imports nothing of Node's.

/** UTF-8 or UTF-16, with or without a byte-order mark, or else the Windows code page of older editors. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = markedEncoding(bytes);
  if (encoding) return new TextDecoder(encoding).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Some releases of Node decode this as Latin-1, unless they are streaming.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}

/** Our formats start with an ASCII character, so unmarked UTF-16 shows by its zero byte. */
function markedEncoding([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xef && second === 0xbb && third === 0xbf) return 'utf-8';
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return 'utf-16be';
  return undefined;
}
