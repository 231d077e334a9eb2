// A study as one page with no script. It is built as a tree, so that a name from a file can only ever be text.

import { parseHTML } from 'linkedom';
import { counted } from '../terminal/report.js';
import { legend, map, seriesBy, short, trend } from './charts.js';
import type { Findings } from './findings.js';

const SHELL = `<!doctype html><html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title></title><style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1b1e23; background: #fff; max-width: 1140px; margin: 2em auto; padding: 0 1em; }
h1, h2, figcaption, td { overflow-wrap: anywhere; } h2 { margin: 2em 0 0.3em; } p { color: #555; margin: 0.3em 0; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(300px, 1fr)); gap: 1.2em; }
figure { margin: 0; } figcaption { font-weight: 600; } td { padding: 0.1em 1.5em 0.1em 0; }
</style></head><body></body></html>`;

export function reportPage(findings: Findings): string {
  const { document } = parseHTML(SHELL) as unknown as { document: Document };
  const { title, settings, measures, runs } = findings;
  const element = (name: string, ...children: (string | Element)[]) => {
    const made = document.createElement(name);
    made.append(...children);
    return made;
  };
  const valuesOf = (of: 'settings' | 'measures', index: number) => new Set(runs.map((run) => run[of][index]));
  const varied = [...settings.keys()].filter((index) => valuesOf('settings', index).size > 1);
  const changing = [...measures.keys()].filter((index) => valuesOf('measures', index).size > 1);
  const seeds = new Set(runs.map(({ seed }) => seed)).size;

  // This library writes a title's text unescaped.
  document.title = title.replace(/[<&]/g, (mark) => (mark === '<' ? '&lt;' : '&amp;'));
  const summary = `${counted(runs.length, 'run')}, over ${counted(seeds, 'seed')}.`;
  document.body.append(element('h1', title), element('p', summary));

  const everything = seriesBy(findings, varied);
  const landings = map(document, findings, everything);
  if (landings) {
    const note = element('p', "An even selection of each run's landings.");
    document.body.append(element('h2', 'Landings'), note, ...legend(document, everything), landings);
  }

  for (const setting of varied.length > 0 ? varied : [undefined]) {
    const series = seriesBy(
      findings,
      varied.filter((index) => index !== setting),
    );
    const figures = changing.map((measure) =>
      element('figure', element('figcaption', measures[measure]), trend(document, findings, measure, setting, series)),
    );
    if (figures.length === 0) continue;
    const charts = element('div', ...figures);
    charts.className = 'charts';
    const mixing = series.mixed.length > 0 ? ` Each is averaged over ${series.mixed.join(' and ')}.` : '';
    const note =
      setting === undefined ? 'A dot is a run.' : `A dot is the mean over the seeds, and a bar their range.${mixing}`;
    const heading = element('h2', `By ${setting === undefined ? 'seed' : settings[setting]}`);
    document.body.append(heading, element('p', note), ...legend(document, series), charts);
  }

  const steady = [
    ...[...settings.keys()]
      .filter((index) => !varied.includes(index))
      .map((index) => [settings[index], runs[0]?.settings[index]]),
    ...[...measures.keys()]
      .filter((index) => !changing.includes(index))
      .map((index) => [measures[index], runs[0]?.measures[index]]),
  ].filter(([, value]) => value !== null && value !== undefined);
  const rows = steady.map(([name, value]) =>
    element('tr', element('td', String(name)), element('td', typeof value === 'number' ? short(value) : String(value))),
  );
  if (rows.length > 0) document.body.append(element('h2', 'The same in every run'), element('table', ...rows));
  return `${document.toString()}\n`;
}
