// The sizes and colours of a system's particles.
import type { EmitterDefinition, ModuleDefinition, Value } from '../../index.js';
import { round } from '../toolkit/numbers.js';
import { gradientOf, isSingle, isSteady, overLife, startOf } from '../toolkit/paint.js';
import type { Source } from '../toolkit/source.js';
import { mapped, meanOf, notNegative, times } from '../toolkit/values.js';
import { isAllAtStart, readEmission } from './emission.js';
import { moduleOf, type Part, type System } from './system.js';
import { colorMode, middleOf, multiplied, readPaint, readValue } from './values.js';

/** How a way of drawing takes the sizes along Unity's X, Y and Z. */
export interface Proportions {
  /** Which of those each of our axes has. A sprite has two. */
  readonly order: readonly number[];
  /** Along Unity's axes. */
  readonly factors: readonly number[];
}

export function sizes({ source, main, scale, unit }: System, { order, factors }: Proportions): Part {
  const isByAxis = main.get('size3D').boolean(false);
  const start = (axis: number) =>
    mapped(readValue(main.get(`startSize${isByAxis ? ['', 'Y', 'Z'][axis] : ''}`), 1), Math.abs);
  const gains = order.map((axis) => round(Math.abs(scale[axis]) * factors[axis]));
  const lengths = order.map((axis, i) => times(start(axis), gains[i]));
  const areAlike = lengths.every((length) => JSON.stringify(length) === JSON.stringify(lengths[0]));
  // Trails and collisions go by the size alone, so that carries the width.
  const width = meanOf(lengths[order.indexOf(0)]) || 1;
  const proportions: Part = areAlike
    ? { size: lengths[0] }
    : isByAxis || gains[0] === 0
      ? { size: width, scale: lengths.map((length) => times(length, 1 / width)) }
      : { size: lengths[0], scale: gains.map((gain) => round(gain / gains[0])) };

  const modules: ModuleDefinition[] = [];
  const factor = (module: Source, name: string): Value => notNegative(readValue(module.get(name), 1), module.get(name));
  const byAge = moduleOf(source, 'SizeModule');
  if (byAge?.get('separateAxes').boolean(false) && order.length > 1) {
    const [x, y, z] = order.map((axis) => factor(byAge, ['curve', 'y', 'z'][axis]));
    modules.push({ type: 'sizeOverLife', curve: 1, x, y, z });
  } else if (byAge) modules.push({ type: 'sizeOverLife', curve: factor(byAge, 'curve') });
  const bySpeed = moduleOf(source, 'SizeBySpeedModule');
  if (bySpeed?.get('separateAxes').boolean(false))
    bySpeed.get('separateAxes').approximate("X's curve serves every axis.");
  if (bySpeed) modules.push({ type: 'sizeBySpeed', curve: factor(bySpeed, 'curve'), ...speedRange(bySpeed, unit) });
  return { ...proportions, modules };
}

function speedRange(module: Source, unit: number) {
  const minSpeed = round(module.get('range').get('x').number(0, 0) * unit);
  return {
    minSpeed,
    maxSpeed: round(Math.max(module.get('range').get('y').number(1) * unit, 1.001 * minSpeed + 1e-4)),
  };
}

/** @param tint - The material's. */
export function colors(system: System, tint: readonly number[]): Part {
  const modules: ModuleDefinition[] = [];
  const byAge = moduleOf(system.source, 'ColorModule');
  if (byAge) modules.push(overLife(readPaint(byAge.get('gradient'))));
  const bySpeed = moduleOf(system.source, 'ColorBySpeedModule');
  if (bySpeed) {
    const paint = readPaint(bySpeed.get('gradient'));
    if (!isSingle(paint)) bySpeed.get('gradient').approximate('every particle is halfway between the two.');
    modules.push({ type: 'colorBySpeed', gradient: gradientOf(middleOf(paint)), ...speedRange(bySpeed, system.unit) });
  }
  return { color: startColor(system, tint), modules };
}

function startColor(system: System, tint: readonly number[]): EmitterDefinition['color'] {
  const source = system.main.get('startColor');
  const paint = multiplied(readPaint(source), tint);
  if (isSteady(paint)) return startOf(paint);
  if (colorMode(source) !== 'random color') {
    if (isAllAtStart(readEmission(system))) return startOf(paint);
    source.approximate("each particle takes a colour of the gradient at random, not by the system's time.");
  }
  return { gradient: gradientOf(middleOf(paint)) };
}
