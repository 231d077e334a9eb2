// Gathers the site's pages, laid out as in the repository, so that the manual's links need no change.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, relative } from 'node:path/posix';
import { filesUnder } from '../files.js';

export const SOURCE = 'out/site-source';

/** Files that are not Markdown, and that the manual may link to. Each is shown on a page of its own. */
const LISTED = ['LICENSE', ...filesUnder('examples').filter((file) => /\.(jsx?|css|json)$/.test(file))];

export function writePages() {
  for (const path of ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', 'docs'])
    cpSync(path, `${SOURCE}/${path}`, { recursive: true });
  cpSync('site/pages', SOURCE, { recursive: true });
  for (const file of LISTED) {
    const code = `\`\`\`\`${extname(file).slice(1)}\n${readFileSync(file, 'utf8')}\`\`\`\``;
    write(listingOf(file), `---\nsearch: false\naside: false\n---\n\n# ${file}\n\n${code}\n`);
  }
  forward('.vitepress/config.js', 'tools/site/config.js');
  forward('.vitepress/theme/index.js', 'site/theme/index.js');
}

/**
 * Where a link leads on the site. Only one to a listed file changes.
 * @param {string} page @param {string} link
 */
export function linkOnSite(page, link) {
  const target = join(dirname(page), link);
  return LISTED.includes(target) ? `/${listingOf(target)}` : link;
}

/** @param {string} file */
function listingOf(file) {
  return `source/${file.replace(/\.\w+$/, '')}.md`;
}

/** VitePress looks for these beside the pages. @param {string} file @param {string} module */
function forward(file, module) {
  write(file, `export { default } from '${relative(dirname(`${SOURCE}/${file}`), module)}';\n`);
}

/** @param {string} file @param {string} text */
function write(file, text) {
  mkdirSync(dirname(`${SOURCE}/${file}`), { recursive: true });
  writeFileSync(`${SOURCE}/${file}`, text);
}
