// Size and colour.
import { extentOf, sidesOf } from '../../core/checks/curves.js';
import { type EmitterDefinition, type ModuleDefinition, sampleCurve, type Value } from '../../index.js';
import { channelsAt, type Key, sampled, simplified } from '../toolkit/keys.js';
import { round } from '../toolkit/numbers.js';
import {
  dimmed,
  gradientOf,
  isSingle,
  isSteady,
  overLife,
  type Paint,
  plainPaint,
  startOf,
  WHITE,
} from '../toolkit/paint.js';
import type { Source } from '../toolkit/source.js';
import { lagged, laggedKeys } from '../toolkit/stepping.js';
import { either, fitted, isCurved, isRange, mapped, times } from '../toolkit/values.js';
import { readEmission } from './emission.js';
import { readPaint, readSize, typeOf } from './generators.js';
import { planeSize } from './geometry.js';
import { upTo } from './release.js';
import { shapeType } from './shapes.js';
import { behaviorsOf, lastOf, type System } from './system.js';

const FLICKERS = 'three.quarks draws it again in every frame, and Motes keeps one for life.';

interface Looks extends EmitterDefinition {
  readonly modules: ModuleDefinition[];
  readonly intensity: number;
  /** No particle has an alpha below 1. */
  readonly isOpaque: boolean;
}

export function looks(system: System): Looks {
  const { modules: growth, ...size } = sizes(system);
  const { modules: tints, ...color } = colors(system);
  return { ...size, ...color, modules: [...growth, ...tints] };
}

/** A negative size only mirrors a sprite. */
const unsigned = (value: Value) => mapped(value, Math.abs);

function sizes(system: System): Pick<Looks, 'size' | 'scale' | 'modules'> {
  const { ps, mode } = system;
  const start = readSize(ps.get('startSize')).map(system.retimed).map(unsigned);
  const plane = planeSize(system);
  const factors = sizeScale(system).map((length, i) => round(length * plane[i]));
  const isEven = start.length === 1 && factors[0] === factors[1] && (mode !== 'mesh' || factors[0] === factors[2]);
  const modules = growth(system);
  if (isEven) return { size: times(start[0], factors[0]), modules };
  const scale = start.length === 1 ? factors : start.map((side, i) => times(side, factors[i]));
  const size = start.length === 1 ? start[0] : 1;
  if (mode !== 'stretched' && mode !== 'trail') return { size, scale, modules };
  ps.get('startSize').approximate('a streak or a trail has one width, which is taken from X.');
  return { size: times(start[0], factors[0]), modules };
}

/** What the emitter's transform multiplies sizes by, along each axis. */
function sizeScale(system: System): readonly number[] {
  const { placement, isLocal, frame } = system;
  if (upTo(system, '0.8')) return Array(3).fill(isLocal && !upTo(system, '0.7') ? Math.abs(frame.axes[0][0]) : 1);
  return placement.isEven || upTo(system, '0.11') ? Array(3).fill(placement.meanScale) : placement.scale;
}

function growth(system: System): ModuleDefinition[] {
  const { type, source } = lastOf(system, 'SizeOverLife', 'SizeBySpeed') ?? {};
  if (!source) return [];
  let parts = readSize(source.get('size'));
  if (upTo(system, '0.11') && parts.some(isRange)) source.get('size').approximate(FLICKERS);
  if (type === 'SizeOverLife') parts = parts.map((part) => lagged(part, system.lag));
  else {
    const { place, range } = bySpeed(source, system);
    parts = parts.map((part) => atSpeeds(part, place));
    if (range && parts.some(isCurved)) {
      if (parts.length > 1) source.get('size').approximate('its X stands for all three axes.');
      return [{ type: 'sizeBySpeed', curve: unsigned(parts[0]), ...range }];
    }
  }
  const [x, y, z] = parts.map(unsigned);
  if (parts.length === 1) return [{ type: 'sizeOverLife', curve: x }];
  if (system.mode !== 'stretched' && system.mode !== 'trail') return [{ type: 'sizeOverLife', curve: 1, x, y, z }];
  if (JSON.stringify(x) !== JSON.stringify(y))
    source.get('size').approximate('a streak or a trail has one width, which is taken from X.');
  return [{ type: 'sizeOverLife', curve: x }];
}

/**
 * The by-speed behaviours read the starting speed. `place` takes a share of the range of those to the behaviour's t.
 * With one speed for all, there is no `range`.
 */
export function bySpeed(source: Source, system: System) {
  const [slowest, fastest] = extentOf(system.speed);
  const [from, to] = ['a', 'b'].map((key) => source.get('speedRange').get(key).number());
  source.get('speedRange').settle();
  const place = (share: number) => (slowest + (fastest - slowest) * share - from) / (to - from);
  if (slowest === fastest) return { place, range: undefined };
  const changes = behaviorsOf(
    system,
    'ApplyForce',
    'ForceOverLife',
    'GravityForce',
    'LimitSpeedOverLife',
    'Noise',
    'OrbitOverLife',
    'SpeedOverLife',
    'TurbulenceField',
  );
  if (changes.length > 0 || slowest < 0 || ['point', 'cone'].includes(shapeType(system) ?? ''))
    source.approximate('three.quarks reads the starting speed, and Motes the present one.');
  const minSpeed = round(Math.max(slowest, 0) * system.placement.speedScale);
  return {
    place,
    range: { minSpeed, maxSpeed: round(Math.max(fastest * system.placement.speedScale, minSpeed * 1.001 + 1e-6)) },
  };
}

/** Outside its own range, a curve is 0. */
export function atSpeeds(value: Value, place: (share: number) => number): Value {
  return either(
    sidesOf(value).map((side) =>
      typeof side === 'number'
        ? side
        : fitted((share) => (place(share) >= 0 && place(share) <= 1 ? sampleCurve(side, place(share)) : 0)),
    ),
  );
}

function colors(system: System): Pick<Looks, 'color' | 'modules' | 'intensity' | 'isOpaque'> {
  const source = system.ps.get('startColor');
  const start = dimmed(startPaint(source, system), source);
  const behavior = lastOf(system, 'ColorOverLife', 'ColorBySpeed');
  const tint = behavior?.source.get('color');
  const change = tint ? dimmed(changingPaint(tint, system), tint) : { paint: WHITE, intensity: 1 };
  const flickers = tint && typeOf(tint, system.release === '0.11' ? ['RandomColor', 'ColorRange'] : ['RandomColor']);
  if (flickers && !isSingle(change.paint)) tint.approximate(FLICKERS);
  let modules = behavior
    ? [overLife([laggedKeys(change.paint[0], system.lag), laggedKeys(change.paint[1], system.lag)])]
    : [];
  if (behavior?.type === 'ColorBySpeed') {
    const { place, range } = bySpeed(behavior.source, system);
    const at = (keys: readonly Key[]) =>
      simplified(sampled((share) => channelsAt(keys, place(share) <= 1 ? place(share) : 0)));
    const paint: Paint = [at(change.paint[0]), at(change.paint[1])];
    if (!isSteady(paint) && !isSingle(paint)) tint?.approximate('only the first of its gradients is kept.');
    modules = [isSteady(paint) ? overLife(paint) : { type: 'colorBySpeed', gradient: gradientOf(paint[0]), ...range }];
  }
  return {
    color: isSteady(start.paint) ? startOf(start.paint) : { gradient: gradientOf(start.paint[0]) },
    modules,
    intensity: round(start.intensity * change.intensity),
    isOpaque: [...start.paint, ...change.paint].flat().every(([, channels]) => channels[3] >= 1),
  };
}

/** A `ColorRange` faded until three.quarks 0.11, whose first releases save just what the last of 0.10 do. */
function changingPaint(source: Source, system: System): Paint {
  const paint = readPaint(source, upTo(system, '0.10.18'));
  const isUnsure = system.release === '0.10.18' && !system.ps.has('speedFactor');
  if (isUnsure && typeOf(source, ['ColorRange']) && !isSteady(paint))
    source.approximate('it fades, as it did up to three.quarks 0.10. Later releases pick a colour at random.');
  return paint;
}

/** A starting gradient is read at the emitter's time, in seconds, except that 0.8 read it at random. */
function startPaint(source: Source, system: System): Paint {
  const { ps } = system;
  const paint = readPaint(source, upTo(system, '0.7'));
  if (system.release.startsWith('0.10') && typeOf(source, ['ColorRange']) && !isSingle(paint))
    source.approximate("it is a random choice. Some releases that saved this version read it at the emitter's time.");
  if (isSteady(paint) || system.release === '0.8') return paint;
  const { rate, rateOverDistance, bursts } = readEmission(ps);
  const moments = new Set(bursts.map(({ time }) => (time <= 1 ? time : 0)));
  if (rate === 0 && rateOverDistance === 0 && moments.size <= 1) {
    const [time = 0] = moments;
    return plainPaint(channelsAt(paint[0], time), channelsAt(paint[1], time));
  }
  source.approximate("three.quarks reads it at the emitter's time, and Motes at a random place.");
  return paint;
}
