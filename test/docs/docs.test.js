import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { command, examplesIn, linkedProject, ROOT } from '../package/support.js';

const PAGES = readdirSync(join(ROOT, 'docs'), { recursive: true })
  .filter((file) => file.endsWith('.md'))
  .map((file) => `docs/${file}`)
  .concat('README.md', 'CHANGELOG.md');

const importsOf = (code) => [...code.matchAll(/(?:from|import)[ (]['"](.+?)['"]/g)].map(([, name]) => name);
const isSelfContained = ({ code }) => importsOf(code).every((name) => /^(motes($|\/)|node:)/.test(name));

const EXAMPLES = PAGES.flatMap(examplesIn);

/** The comment that ends a line with `console.log` is all that it prints. */
function promisesOf(code) {
  return code.split('\n').flatMap((text, index) => {
    const comment = text.match(/console\.log\(.*\)[;,]? \/\/ (.*)$/)?.[1];
    return comment === undefined ? [] : [{ line: index + 1, comment }];
  });
}

/** Runs an example, and gives the lines that did not print what they promise. */
async function brokenPromisesOf(code) {
  const project = linkedProject();
  writeFileSync(join(project, 'example.mjs'), code);
  const recorder = new URL('record-logs.js', import.meta.url).href;
  const output = await command(project, process.execPath, '--import', recorder, 'example.mjs');
  const printed = JSON.parse(output.split('\n').at(-1));
  return promisesOf(code)
    .map((promise) => ({ ...promise, printed: printed[promise.line]?.join('\n') }))
    .filter(({ comment, printed }) => comment !== printed);
}

test.each(EXAMPLES.filter(isSelfContained))(
  'the example at $page:$line runs, and prints what it says',
  async ({ code }) => {
    expect(await brokenPromisesOf(code)).toEqual([]);
  },
);

test('a wrong output, or one that never comes, breaks a promise', async () => {
  const code = ["console.log(1 + 1, 'a'); // 2 a", 'console.log(1 + 1); // 3', 'if (false) console.log(2); // 2'];
  expect(await brokenPromisesOf(code.join('\n'))).toEqual([
    { line: 2, comment: '3', printed: '2' },
    { line: 3, comment: '2', printed: undefined },
  ]);
});

test('an example that is not run promises no output', () => {
  expect(EXAMPLES.filter((example) => !isSelfContained(example) && promisesOf(example.code).length > 0)).toEqual([]);
});

const proseOf = (file) => readFileSync(file, 'utf8').replace(/^ *```.*?^ *```$/gms, '');

/** As GitHub makes them from headings. */
function anchorsOf(file) {
  return [...proseOf(file).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

test.each(PAGES)('the relative links of %s resolve', (page) => {
  const source = join(ROOT, page);
  const prose = proseOf(source).replace(/`[^`\n]*`/g, '');
  const links = [...prose.matchAll(/(?:\]\(|(?:src|href)=")([^)"\s]+)/g)].map(([, link]) => link);
  const broken = links.filter((link) => {
    if (/^[a-z]+:/.test(link)) return false;
    const [path, anchor] = decodeURI(link).split('#');
    const target = path ? join(dirname(source), path.split('?')[0]) : source;
    return !existsSync(target) || (anchor && target.endsWith('.md') && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});
