// The page on a snapshot's bytes, from the comments on the types that describe them.
import { commentsIn, sourceOf } from './comments.js';
import { page, table } from './markdown.js';

const FILE = 'bindings/core/snapshot/format.ts';
const SECTIONS = { Header: 'The header', SavedEffect: 'An effect', SavedEmitter: 'An emitter' };

export function snapshotFormatPage() {
  const source = sourceOf(FILE);
  /** @param {string} start */
  const commentOn = (start) => commentsIn(source).find(({ code }) => code.startsWith(start))?.text;
  const sections = Object.entries(SECTIONS).flatMap(([name, title]) => {
    const start = `export interface ${name} `;
    const [body] = source.slice(source.indexOf(start)).split('\n}');
    const rows = commentsIn(body).map(({ text, code }) => [`\`${code.split(/[?:]/)[0]}\``, text]);
    return [`## ${title}`, commentOn(start), table(['Key', 'Meaning'], rows)];
  });
  return page(`the comments in ${FILE}`, ['# The snapshot format', commentOn('export const VERSION'), ...sections]);
}
