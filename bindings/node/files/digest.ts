import { createHash } from 'node:crypto';

/** The SHA-256 of the parts, end to end, in hex. */
export function digest(...parts: (string | Uint8Array)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex');
}
