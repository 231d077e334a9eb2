import { createReadStream } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { MotesError } from '../../index.js';
import { interruption } from '../interruption.js';
import { fileError, inFile } from './errors.js';

/** Twice the 16 MiB that an effect may hold, for UTF-16, and room for a mark. */
const MAX_TEXT_BYTES = 2 ** 25 + 4;

/** Reads a text file, or standard input for `-`, in whichever encoding it was saved. */
export async function readText(file: string, signal?: AbortSignal): Promise<string> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    const stream = file === '-' ? process.stdin : createReadStream(file);
    for await (const chunk of signal ? addAbortSignal(signal, stream) : stream) {
      length += chunk.length;
      if (length > MAX_TEXT_BYTES)
        throw inFile(file, new MotesError('limit', 'over the limit of 32 MiB for a text file.'));
      chunks.push(chunk);
    }
  } catch (error) {
    throw signal?.aborted ? interruption() : fileError('read', file, error);
  }
  return decodeText(Buffer.concat(chunks));
}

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
