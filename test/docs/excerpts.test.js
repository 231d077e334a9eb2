import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../package/support.js';

const read = (file) => readFileSync(join(ROOT, 'docs', file), 'utf8');
const linesOf = (code) =>
  code
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

test.each(['three.md', 'babylon.md', 'pixi.md'])(
  'each block of code in %s is from the example that is linked before it',
  (page) => {
    const text = read(page);
    const blocks = [...text.matchAll(/^```tsx?\n(.*?)^```$/gms)];
    expect(blocks.length).toBeGreaterThan(0);
    for (const { 1: code, index } of blocks) {
      const [, example] = [...text.slice(0, index).matchAll(/\]\((\.\.\/examples\/.+?)\)/g)].at(-1);
      const source = linesOf(read(example));
      let at = 0;
      for (const line of linesOf(code)) {
        at = source.indexOf(line, at) + 1;
        expect(at, `"${line}" should be in ${example}, in this order`).toBeGreaterThan(0);
      }
    }
  },
);
