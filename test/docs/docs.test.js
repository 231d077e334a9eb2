import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { command, examplesIn, linkedProject, ROOT } from '../package/support.js';

const PAGES = readdirSync(join(ROOT, 'docs'), { recursive: true })
  .filter((file) => file.endsWith('.md'))
  .map((file) => `docs/${file}`)
  .concat('README.md');

const importsOf = (code) => [...code.matchAll(/(?:from|import)[ (]['"](.+?)['"]/g)].map(([, name]) => name);
const isSelfContained = ({ code }) => importsOf(code).every((name) => /^(motes($|\/)|node:)/.test(name));

test.each(PAGES.flatMap(examplesIn).filter(isSelfContained))('the example at $page:$line runs', async ({ code }) => {
  const project = linkedProject();
  writeFileSync(join(project, 'example.mjs'), code);
  await expect(command(project, process.execPath, 'example.mjs')).resolves.toBeTypeOf('string');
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
