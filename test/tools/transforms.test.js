import { ASTBuilder, Parser } from 'assemblyscript';
import asc from 'assemblyscript/asc';
import { describe, expect, it } from 'vitest';
import Transforms from '../../tools/index.js';

/** The source as the compiler sees it after the transforms. */
function transformed(text) {
  const parser = new Parser();
  parser.parseFile(text, 'kernel.ts', true);
  expect(parser.diagnostics).toEqual([]);
  new Transforms().afterParse(parser);
  return parser.sources[0];
}

const printed = (text) => ASTBuilder.build(transformed(text));

/** The counters of the `for` loops that still have their test at the top. */
const leftAlone = (text) => [...printed(text).matchAll(/for \(let (\w+)/g)].map(([, name]) => name);
const loop = (name, body = 'work();') => `for (let ${name} = 0; ${name} < n; ${name}++) { ${body} }`;
const within = (body) => `function f(n: i32): void { ${body} }`;

describe('inverting loops', () => {
  it.each([
    ['in a function', within(loop('i'))],
    ['in a loop', within(loop('i', loop('j')))],
    ['in a switch', within(`switch (n) { case 1: ${loop('i')} break; default: ${loop('j')} }`)],
    ['in a while and a do', within(`while (n) ${loop('i')} do { ${loop('j')} } while (n);`)],
    ['in either branch', within(`if (n) ${loop('i')} else ${loop('j')}`)],
    ['in a method', `class A { f(n: i32): void { ${loop('i')} } }`],
    ['in an arrow function', `const f = (n: i32): void => { ${loop('i')} };`],
    ['with "continue" in a comment', within(loop('i', '/* then continue */ work();'))],
    ['around a while that continues', within(loop('i', 'while (work()) continue;'))],
  ])('reaches one %s', (_, text) => {
    expect(leftAlone(text)).toEqual([]);
    expect(printed(text)).toMatch(/} while \(i < n\)/);
  });

  it('leaves only the loop that a continue belongs to', () => {
    expect(leftAlone(within(loop('i', loop('j', 'if (n) continue;'))))).toEqual(['j']);
    expect(leftAlone(within(loop('i', `${loop('j')} switch (n) { case 1: continue; }`)))).toEqual(['i']);
  });

  it('gives the results that JavaScript gives for the same source', async () => {
    const body = `
      let sum = 0;
      for (let i = 0; i < n; i++) {
        for (let j = 0; j < i; j++) { if (j % 2) continue; sum += j; }
        switch (i % 3) { case 1: for (let k = i; k > 0; k -= 2) sum += k; break; default: sum++; }
        if (i === 7) break;
      }
      for (let i = 0; i < n; i++) { const i = 5; sum += i; }
      for (let left = n; left-- > 0; ) sum += left;
      for (let i = 0; ; i++) if (i > n) break; else sum *= 2;
      return sum;`;
    const source = `export function f(n: i32): i32 { ${body} }`;
    let binary;
    const { error } = await asc.main(['kernel.ts', '--outFile', 'kernel.wasm'], {
      transforms: [Transforms],
      readFile: (name) => (name === 'kernel.ts' ? source : null),
      writeFile: (_, bytes) => {
        binary = bytes;
      },
    });
    expect(error).toBeNull();
    const { f } = (await WebAssembly.instantiate(binary)).instance.exports;
    const counts = [0, 1, 2, 5, 12];
    expect(counts.map(f)).toEqual(counts.map(new Function('n', body)));
  });
});

describe('inlining', () => {
  const inlined = (text) =>
    [...printed(text).matchAll(/@inline\s+(?:(?:export|function|static|get) )*(\w+)/g)].map(([, name]) => name);

  it('follows the tag wherever it is in a doc comment', () => {
    const text = `
      /** @inline */ function a(): void {}
      /**
       * @inline
       * @returns Nothing.
       */
      export function b(): void {}
      class C {
        /** Its size. @inline */
        get c(): i32 { return 1; }
        /** @inline */
        static d(): void {}
        e(): void {}
      }`;
    expect(inlined(text)).toEqual(['a', 'b', 'c', 'd']);
  });

  it('takes no mention of the tag for one', () => {
    const text = `
      /* not a doc comment: @inline */
      function a(): void {}
      // /** @inline */
      function b(): void {}
      /** Too long for \`@inline\`. */
      function c(): void {}`;
    expect(inlined(text)).toEqual([]);
  });

  it('takes the constants of a file, but no variable or local', () => {
    const [constant, variable, { body }] = transformed(
      'export const A = 1; let b = 2; function c(): void { const d = 3; }',
    ).statements;
    const decorators = [constant, variable, ...body.statements].map(
      ({ declarations }) => declarations[0].decorators?.[0].name.text,
    );
    expect(decorators).toEqual(['inline', undefined, undefined]);
  });
});
