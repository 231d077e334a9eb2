// An animated PNG is the compressed pixels of ordinary ones, wrapped in numbered chunks.
import { gzipSync } from 'node:zlib';
import type { Output } from '../files/output.js';
import type { PictureWriter } from './picture-writer.js';
import { encodePng } from './png.js';

/** The signature and the IHDR chunk, which every PNG starts with. */
const HEAD_BYTES = 33;
const FOREVER = 0;

/** @param interval - Seconds from one frame to the next. */
export function apngWriter(output: Output, frames: number, interval: number): PictureWriter {
  let sequence = 0;
  return {
    async add(picture, frame) {
      const png = encodePng(picture);
      if (frame === 0)
        await output.write(Buffer.concat([png.subarray(0, HEAD_BYTES), chunk('acTL', words(frames, FOREVER))]));
      // The last two bytes say that a frame replaces the one before, transparent pixels and all.
      await output.write(
        chunk('fcTL', words(sequence++, picture.width, picture.height, 0, 0), delay(interval), Buffer.of(0, 0)),
      );
      const pixels = compressedPixels(png);
      await output.write(frame === 0 ? chunk('IDAT', pixels) : chunk('fdAT', words(sequence++), pixels));
    },
    end: () => output.write(chunk('IEND')),
  };
}

function compressedPixels(png: Buffer): Buffer {
  const parts: Buffer[] = [];
  for (let at = HEAD_BYTES; at < png.length; at += 12 + png.readUInt32BE(at)) {
    if (png.toString('latin1', at + 4, at + 8) === 'IDAT')
      parts.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  return Buffer.concat(parts);
}

/** A fraction of two 16-bit numbers. The usual rates all divide 6,000. */
function delay(seconds: number): Buffer {
  const denominator = seconds < 10 ? 6000 : 1;
  return words(Math.min(Math.max(Math.round(seconds * denominator), 1), 0xffff) * 0x10000 + denominator);
}

function words(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [index, value] of values.entries()) bytes.writeUInt32BE(value, 4 * index);
  return bytes;
}

function chunk(type: string, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat([Buffer.from(type), ...parts]);
  return Buffer.concat([words(body.length - type.length), body, words(crc32(body))]);
}

/** A gzip stream ends with the CRC of its contents, and `zlib.crc32` is missing from early releases of Node 20. */
function crc32(bytes: Buffer): number {
  const gzip = gzipSync(bytes, { level: 0 });
  return gzip.readUInt32LE(gzip.length - 8);
}
