// Draws the chart of docs/performance.md from that page's own tables, so that a figure is written once.
import { readFileSync, writeFileSync } from 'node:fs';

const CONTENDERS = [
  ['Motes', '#e8590c'],
  ['TypeScript', '#3b82c4'],
  ['@newkrok/three-particles', '#8b949e'],
  ['Babylon.js', '#8b949e'],
  ['three.quarks', '#8b949e'],
];
const SCENES = ['ballistic', 'fountain', 'noise', 'many'];
const PANEL = { width: 420, height: 150, labels: 170, longestBar: 200, row: 22 };
const TOP = 44;

/**
 * For each scene, the median in each column. Where tables share a column, the first one's counts.
 * @param {string} page
 */
function readMedians(page) {
  /** @type {Record<string, Record<string, number>>} */
  const medians = Object.fromEntries(SCENES.map((scene) => [scene, {}]));
  for (const [table] of page.matchAll(/^\| Scene .*\n(\|.*\n)+/gm)) {
    const [columns, , ...rows] = table.split('\n').map((line) => line.split('|').map((cell) => cell.trim()));
    for (const row of rows) {
      const scene = medians[row[1]?.replaceAll('`', '')];
      if (scene) for (const [at, column] of columns.entries()) scene[column] ??= Number.parseFloat(row[at]);
    }
  }
  return medians;
}

/** @param {string} scene @param {Record<string, number>} nanoseconds @param {number} index */
function panel(scene, nanoseconds, index) {
  const rates = CONTENDERS.map(([name]) => 1000 / nanoseconds[name]);
  const bars = CONTENDERS.map(([name, color], row) => {
    const y = 14 + row * PANEL.row;
    const width = Math.max(1, (PANEL.longestBar * rates[row]) / Math.max(...rates));
    return `<text x="${PANEL.labels - 8}" y="${y + 12}" text-anchor="end">${name}</text>
<rect x="${PANEL.labels}" y="${y}" width="${width.toFixed(1)}" height="16" rx="2" fill="${color}"/>
<text x="${(PANEL.labels + width + 6).toFixed(1)}" y="${y + 12}">${Number(rates[row].toPrecision(2))}</text>`;
  });
  return `<g transform="translate(${(index % 2) * PANEL.width} ${TOP + 16 + (index >> 1) * PANEL.height})">
<text x="${PANEL.labels}" y="4" font-weight="600" font-size="14">${scene}</text>
${bars.join('\n')}
</g>`;
}

const medians = readMedians(readFileSync('docs/performance.md', 'utf8'));
const [width, height] = [2 * PANEL.width, TOP + 2 * PANEL.height];
writeFileSync(
  'docs/images/performance.svg',
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="system-ui, sans-serif" font-size="12" fill="#1f2328">
<title>Millions of particles a second, for each scene and contender</title>
<rect width="${width}" height="${height}" rx="6" fill="#fff"/>
<text x="${width / 2}" y="26" text-anchor="middle" font-size="15">Millions of particles a second, on one thread. Longer is faster.</text>
${SCENES.map((scene, index) => panel(scene, medians[scene], index)).join('\n')}
</svg>
`,
);
