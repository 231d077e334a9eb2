// Reads doc comments from the source.
import { readFileSync } from 'node:fs';

const COMMENT_AND_LINE = /\/\*\*(.*?)\*\/\n *(.*?)$/gms;

/** @param {string} file */
export function sourceOf(file) {
  return readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
}

/** Each doc comment's Markdown, and the line of code that follows it. @param {string} source */
export function commentsIn(source) {
  return [...source.matchAll(COMMENT_AND_LINE)].map(([, comment, code]) => ({
    text: comment.replace(/^ +\*( |$)/gm, '').trim(),
    code,
  }));
}
