import { transform } from 'sucrase';
import { decodeText } from '../../text/decode.js';

/** TypeScript as JavaScript. Types are dropped, not checked, and every line keeps its number. */
export function stripTypes(bytes: Uint8Array, filePath: string): string {
  return transform(decodeText(bytes), { transforms: ['typescript'], disableESTransforms: true, filePath }).code;
}
