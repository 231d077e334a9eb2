import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { command, ROOT } from '../package/support.js';
import { inProject } from './support.js';

const installed = (...path) => inProject('bare', 'node_modules/motes', ...path);
const read = (file) => readFileSync(installed(file), 'utf8');
const PAGES = readdirSync(installed(), { recursive: true }).filter((file) => file.endsWith('.md'));
const ENTRIES = Object.keys(JSON.parse(read('package.json')).exports).filter((entry) => !/\.\w+$/.test(entry));
const needsEngine = (entry) => /three|babylon|pixi|r3f/.test(entry);
const importing = (entries) =>
  entries.map((entry, i) => `export * as entry${i} from 'motes${entry.slice(1)}';`).join('\n');

/** Each engine's own names in excerpts. One that an excerpt imports or declares is left out. */
const node = (type) => ({ scene: type, level: type, rifle: type, weaponBone: type, casing: type });
const view = (entry) => ({
  view: `import('${entry}').ParticleView`,
  ParticleView: `typeof import('${entry}').ParticleView`,
});
const NAMES = {
  three: { ...node("import('three').Mesh"), ...view('motes/three') },
  pixi: { village: "import('pixi.js').Container", ...view('motes/pixi') },
  babylon: {
    ...node("import('@babylonjs/core').Mesh"),
    ...view('motes/babylon'),
    scene: "import('@babylonjs/core').Scene",
    Vector3: "typeof import('@babylonjs/core').Vector3",
    Ray: "typeof import('@babylonjs/core').Ray",
  },
};

function withNames(page, code) {
  const names = Object.entries(NAMES[page.match(/pixi|babylon/)?.[0] ?? 'three']);
  const free = names.filter(([name]) => !new RegExp(`(const |import \\{[^}]*)\\b${name}\\b`).test(code));
  return `${code}\nexport {};\n${free.map(([name, type]) => `declare const ${name}: ${type};`).join('\n')}`;
}

/** Every fault, in strict mode and without `skipLibCheck`. */
async function faultsOf(project, files, flags) {
  for (const [name, code] of Object.entries(files)) writeFileSync(inProject(project, name), code);
  const strict = `--noEmit --strict --skipLibCheck false --skipDefaultLibCheck --target es2022 --ignoreConfig ${flags}`;
  const args = [join(ROOT, 'node_modules/typescript/bin/tsc'), ...strict.split(' '), ...Object.keys(files)];
  const output = await command(inProject(project), process.execPath, ...args).catch(({ message }) => {
    expect(message).toMatch(/error TS/);
    return message;
  });
  return output.split('\n').filter((line) => /error TS/.test(line));
}

test('every entry point that needs no engine type-checks in an empty folder', async () => {
  const files = { 'entries.ts': importing(ENTRIES.filter((entry) => !needsEngine(entry))) };
  expect(await faultsOf('bare', files, '--module nodenext --lib es2022,dom')).toEqual([]);
});

test("the other entry points and the manual's TypeScript type-check beside the engines", async () => {
  const examples = PAGES.flatMap((page) =>
    [...read(page).matchAll(/^```(tsx?)\n(.*?)^```$/gms)].map(([, extension, code], i) => [
      `${page.replace(/\W/g, '-')}-${i}.${extension}`,
      withNames(page, code),
    ]),
  );
  expect(examples.length).toBeGreaterThan(8);
  const files = { 'entries.ts': importing(ENTRIES.filter(needsEngine)), ...Object.fromEntries(examples) };
  const faults = await faultsOf('newest', files, '--module preserve --jsx react-jsx --lib esnext,dom excerpts.d.ts');
  // The engines, which are linked in from outside, disagree with each other about WebGPU and WebXR.
  expect(faults.filter((fault) => !fault.startsWith('../'))).toEqual([]);
}, 300_000);

test('the links of the installed README and manual resolve', () => {
  const broken = PAGES.flatMap((page) =>
    [
      ...read(page)
        .replace(/```.*?```|`[^`\n]*`/gs, '')
        .matchAll(/(?:\]\(|src=")(?![a-z]+:|#)([^)"#\s]+)/g),
    ]
      .map(([, link]) => join(dirname(page), link))
      .filter((target) => !existsSync(installed(target))),
  );
  expect(PAGES).toContain('docs/api.md');
  expect(broken).toEqual([]);
});

test('the notices name code that is bundled inside other libraries', () => {
  expect(read('dist/editor/THIRD-PARTY-NOTICES.txt')).toMatch(/meshoptimizer.*\n.*Copyright.*Arseny Kapoulkine/);
});
