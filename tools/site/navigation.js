// The manual's sidebar follows the table in the README, so the way through the manual is written once.
import { readFileSync } from 'node:fs';
import { filesUnder } from '../files.js';

const RECIPES = 'docs/recipes/';

/** @param {string} file */
const itemOf = (file) => ({ text: readFileSync(file, 'utf8').match(/^# (.+)/m)?.[1] ?? file, link: `/${file}` });

/** A page that the table leaves out is listed under "More", with a warning. */
export function manualSidebar() {
  const readme = readFileSync('README.md', 'utf8');
  const groups = [...readme.matchAll(/^\| \*\*(.+?)\*\* +\|(.+)/gm)].map(([, text, cell]) => ({
    text,
    collapsed: false,
    items: [...cell.matchAll(/\[(.+?)\]\((.+?\.md)\)/g)].map(([, label, file]) => ({
      text: label,
      link: `/${file}`,
    })),
  }));
  groups[0].items.unshift({ text: 'Overview', link: '/README.md' });

  const listed = groups.flatMap(({ items }) => items.map(({ link }) => link.slice(1)));
  const others = filesUnder('docs').filter((file) => file.endsWith('.md') && !listed.includes(file));
  const recipes = others.filter((file) => file.startsWith(RECIPES));
  const strays = others.filter((file) => !recipes.includes(file));
  groups.splice(1, 0, { text: 'Recipes', collapsed: true, items: recipes.map(itemOf) });
  for (const file of strays) console.warn(`${file} is not in the README's table, so it is listed under "More".`);
  return strays.length > 0 ? [...groups, { text: 'More', items: strays.map(itemOf) }] : groups;
}
