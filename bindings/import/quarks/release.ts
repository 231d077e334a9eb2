// three.quarks has changed what some settings mean, so `asSaved` needs to know which release saved a file.
import { isObject } from '../../core/checks/json.js';
import type { Source } from '../toolkit/source.js';

/** The last release of each run that a file can be told to come from. */
const RELEASES = ['0.7', '0.8', '0.10.8', '0.10.18', '0.11', 'latest'] as const;

export type Release = (typeof RELEASES)[number];

/** Nothing up to 0.10.8 wrote any of these. A `cycleCount` comes from the exporter for Unity. */
const LATER_SIGNS = /"(LimitSpeedOverLife|\w+BySpeed|hemisphere|circle|donutRadius|cycleCount)"|"count":\{/i;

export function releaseOf(ps: Source): Release {
  const version = Number.parseInt(String(ps.get('version').value), 10);
  // With neither a version nor the oldest form's keys, it was written by hand.
  if (!version) return ps.has('texture') || ps.has('blending') ? '0.7' : 'latest';
  if (version !== 2) return version === 1 ? '0.8' : 'latest';
  if (isObject(ps.get('shape').value) && ps.get('shape').has('mode')) return '0.11';
  return ps.has('speedFactor') && !LATER_SIGNS.test(JSON.stringify(ps.value)) ? '0.10.8' : '0.10.18';
}

export function upTo({ release }: { readonly release: Release }, last: Release): boolean {
  return RELEASES.indexOf(release) <= RELEASES.indexOf(last);
}
