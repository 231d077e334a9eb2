import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { projectWith } from './support.js';

const MAILBOXES = `
  export const EVENTS: usize = 192;
  export const EVENT_BYTES: usize = 96;
  export const EVENT_CAPACITY: i32 = 512;`;
const LAYOUT = '../memory/generated/layout.js';

/** Each fault as its title, and then the places that it names. */
function check(files) {
  const cwd = projectWith({ 'assembly/abi/mailboxes.ts': MAILBOXES, ...files });
  const { status, stderr } = spawnSync(process.execPath, [resolve('tools/check-imports.js')], {
    cwd,
    encoding: 'utf8',
  });
  const faults = stderr
    .split('\n\n')
    .filter(Boolean)
    .map((fault) => {
      const [title, ...lines] = fault.split('\n');
      return [title, ...lines.map((line) => line.trim().split(' ')[0]).sort()];
    });
  return { status, faults };
}

it('allows types to circle within a folder, and offsets within the memory layer', () => {
  const result = check({
    'bindings/core/api/a.ts': `import { b } from './b.js'; import { Column, Force, EVENT_BYTES, EVENT_CAPACITY } from '${LAYOUT}';`,
    'bindings/core/api/b.ts': `
      import type { A } from './a.js';
      import { type B } from './a.js';
      import type * as all from './a.js';
      export type { C } from './a.js';
      type D = import('./a.js').D;
      // import { a } from './a.js';`,
    'bindings/core/memory/record.ts': "import { EmitterAt, EVENTS } from './generated/layout.js';",
    'bindings/core/memory/generated/layout.ts': "import type { Struct } from '../record.js';",
  });
  expect(result).toEqual({ status: 0, faults: [] });
});

it('catches files that import each other at run time, however they do it', () => {
  const { status, faults } = check({
    'assembly/a.ts': "import { b } from './b';",
    'assembly/b.ts': "import { a } from './a';",
    'bindings/a.ts': "import { type B, b } from './b.js';",
    'bindings/b.tsx': "export * from './c.js';",
    'bindings/c.ts': "import './d.js';",
    'bindings/d.ts': "\nconst later = () => import('./a.js');",
  });
  const title = 'These files import each other at run time:';
  expect([status, ...faults]).toEqual([
    1,
    [title, 'assembly/a.ts:1', 'assembly/b.ts:1'],
    [title, 'bindings/a.ts:1', 'bindings/b.tsx:1', 'bindings/c.ts:1', 'bindings/d.ts:2'],
  ]);
});

it('catches folders that import each other, if only for types and through unrelated files', () => {
  const { status, faults } = check({
    'bindings/node/a.ts': "import type { B } from './files/b.js';",
    'bindings/node/files/b.ts': '',
    'bindings/node/files/c.ts': "type D = import('../d.js').D;",
    'bindings/node/d.ts': '',
  });
  expect([status, ...faults]).toEqual([
    1,
    [expect.stringContaining('These folders import each other'), 'bindings/node/a.ts:1', 'bindings/node/files/c.ts:1'],
  ]);
});

it('catches offsets and addresses that leave the memory layer', () => {
  const { status, faults } = check({
    'bindings/core/api/a.ts': `import { Column, EmitterAt as At, EVENTS } from '${LAYOUT}';`,
    'bindings/core/api/b.ts': `import * as layout from '${LAYOUT}';`,
    'bindings/core/memory/index.ts': "export { TileAt } from './generated/layout.js';",
  });
  const title = 'Offsets and addresses stay in bindings/core/memory/:';
  expect([status, ...faults]).toEqual([
    1,
    [`${title} EmitterAt, EVENTS`, 'bindings/core/api/a.ts:1'],
    [`${title} *`, 'bindings/core/api/b.ts:1'],
    [`${title} TileAt`, 'bindings/core/memory/index.ts:1'],
  ]);
});
