import { createReadStream } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { MotesError } from '../../index.js';
import { decodeText } from '../../text/decode.js';
import { interruption } from '../process/interruption.js';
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
