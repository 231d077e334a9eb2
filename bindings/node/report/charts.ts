import * as Plot from '@observablehq/plot';
import { type Finding, type Findings, MOST_MAPPED } from './findings.js';

/** Past this many, colours can no longer be told apart. */
const MOST_SERIES = 10;

/** How runs are told apart by colour. */
export interface Series {
  /** In order. Empty when there is one series. */
  readonly labels: readonly string[];
  labelOf(run: Finding): string;
  /** The settings that each series mixes. */
  readonly mixed: readonly string[];
}

/** By as many of these settings as leave few enough combinations. */
export function seriesBy({ settings, runs }: Findings, candidates: readonly number[]): Series {
  const labeller = (indices: readonly number[]) => (run: Finding) =>
    indices.map((index) => `${settings[index]} = ${run.settings[index]}`).join(', ');
  const labelsOf = (indices: readonly number[]) => [...new Set(runs.map(labeller(indices)))];
  const chosen: number[] = [];
  for (const index of candidates) if (labelsOf([...chosen, index]).length <= MOST_SERIES) chosen.push(index);
  const mixed = candidates.filter((index) => !chosen.includes(index)).map((index) => settings[index]);
  return { labels: chosen.length > 0 ? labelsOf(chosen) : [], labelOf: labeller(chosen), mixed };
}

export function legend(document: Document, { labels }: Series): Element[] {
  return labels.length > 0
    ? [Plot.legend({ color: { type: 'categorical', domain: labels }, document } as Plot.LegendScales)]
    : [];
}

/** One measure against one setting or, with none, against the seed: the mean over the seeds, and their range. */
export function trend(
  document: Document,
  findings: Findings,
  measure: number,
  setting: number | undefined,
  series: Series,
): Element {
  const points = summarise(findings.runs, measure, setting, series);
  const isNumeric = points.every(({ x }) => typeof x === 'number');
  const values = [...new Set(points.map(({ x }) => x))];
  const color = series.labels.length > 0 ? 'label' : '#4269d0';
  return Plot.plot({
    document,
    width: 360,
    height: 240,
    marginLeft: 56,
    marginBottom: 36,
    x: {
      label: setting === undefined ? 'seed' : findings.settings[setting],
      inset: 8,
      ...(isNumeric
        ? { ticks: values.length <= 7 ? values : 6, tickFormat: String }
        : { type: 'point', domain: values }),
    },
    y: { label: null, grid: true, nice: true },
    color: { type: 'categorical', domain: series.labels },
    marks: [
      Plot.ruleX(points, { x: 'x', y1: 'least', y2: 'most', stroke: color, strokeWidth: 6, strokeOpacity: 0.35 }),
      setting === undefined ? [] : Plot.line(points, { x: 'x', y: 'mean', z: 'label', stroke: color }),
      Plot.dot(points, { x: 'x', y: 'mean', r: 2.5, fill: color, title: 'title' }),
    ],
  });
}

/** From above or, in two dimensions, as on the screen. */
export function map(document: Document, { runs, dimensions }: Findings, series: Series): Element | undefined {
  const all = runs.flatMap((run) => run.landings.map(([x, y, z]) => ({ x, y: dimensions === 2 ? y : z, run })));
  const stride = Math.ceil(all.length / MOST_MAPPED);
  const dots = all.filter((_, index) => index % stride === 0);
  if (dots.length === 0) return undefined;
  // A metre is as long each way, in a frame of a fixed shape.
  const [xs, ys] = (['x', 'y'] as const).map((axis) => dots.map((dot) => dot[axis]));
  const half = 0.53 * Math.max(Math.max(...xs) - Math.min(...xs), 2 * (Math.max(...ys) - Math.min(...ys))) || 1;
  const around = (values: number[], reach: number) =>
    [-reach, reach].map((end) => (Math.min(...values) + Math.max(...values)) / 2 + end);
  return Plot.plot({
    document,
    width: 1060,
    height: 560,
    marginLeft: 50,
    marginRight: 10,
    marginTop: 24,
    marginBottom: 36,
    ariaLabel: 'Landings',
    x: { label: 'x', grid: true, domain: around(xs, half) },
    y: { label: dimensions === 2 ? 'y' : 'z', grid: true, domain: around(ys, half / 2), reverse: true },
    color: { type: 'categorical', domain: series.labels },
    marks: [
      Plot.frame({ strokeOpacity: 0.2 }),
      Plot.dot(dots, {
        x: 'x',
        y: 'y',
        r: 1.6,
        fillOpacity: 0.6,
        fill: series.labels.length > 0 ? ({ run }) => series.labelOf(run) : '#4269d0',
      }),
    ],
  });
}

/** Within a seed, the settings that a series mixes are averaged, so that the range shows the seeds alone. */
function summarise(runs: readonly Finding[], measure: number, setting: number | undefined, series: Series) {
  const groups = new Map<string, { x: number | string; label: string; bySeed: Map<number, number[]> }>();
  for (const run of runs) {
    const value = run.measures[measure];
    if (value === null) continue;
    const [x, label] = [setting === undefined ? run.seed : run.settings[setting], series.labelOf(run)];
    const key = JSON.stringify([x, label]);
    const group = groups.get(key) ?? { x, label, bySeed: new Map() };
    groups.set(key, group);
    if (!group.bySeed.has(run.seed)) group.bySeed.set(run.seed, []);
    group.bySeed.get(run.seed).push(value);
  }
  const points = [...groups.values()].map(({ x, label, bySeed }) => {
    const values = [...bySeed.values()].map(meanOf).sort((a, b) => a - b);
    const [mean, least, most] = [meanOf(values), values[0], values[values.length - 1]];
    return { x, label, mean, least, most, title: `${short(mean)} (${short(least)} to ${short(most)})` };
  });
  return points.every(({ x }) => typeof x === 'number') ? points.sort((a, b) => Number(a.x) - Number(b.x)) : points;
}

function meanOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function short(value: number): string {
  return String(Number(value.toPrecision(6)));
}
