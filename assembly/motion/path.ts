// The velocity holds the launch direction and the speed along it. The curve's offset is movement on top of that.
import { Column } from '../abi/columns';
import { TILE_BYTES } from '../abi/scratch';
import { Tile } from '../abi/tile';
import { Curve, sampleCurve, TABLE_CELLS, Value } from '../simd/curves';
import {
  add,
  addAt,
  atLeast,
  atMost,
  div,
  fill,
  mul,
  mulAdd,
  pick,
  reciprocal,
  splat,
  storeWhere,
  sub,
  VECTOR,
} from '../simd/lanes';
import { addTurn } from '../simd/turn';
import { splatX, splatY, splatZ } from '../simd/vector';
import { Mover } from './mover';
import { effectAxis, effectScale } from './placement';
import { CRAWL, measureSpeeds, scaleVelocities } from './speed';

@unmanaged
export class Path extends Mover {
  axis: v128;
  speed: Value;
  /** The integral of the speed: the distance gone by each age, in a life of one second. */
  distance: Value;
  offset: Curve;
  perLength: f32;
}

const CELL: f32 = 1.0 / <f32>TABLE_CELLS;

/** Among the forces: sets each speed to the curve's mean over the coming step. */
export function setPathSpeed(module: Path, tile: Tile): void {
  const bytes = tile.bytes;
  const ages = tile.column(Column.age);
  const ageRates = tile.column(Column.ageRate);
  const travelled = tile.optional(Column.travelled);
  const spans = tile.spans();
  const laterAges = tile.temp(2);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const age = mulAdd(v128.load(ageRates + i), v128.load(spans + i), v128.load(ages + i));
    v128.store(laterAges + i, atMost(age, splat(1)));
  }
  const means = tile.sample(tile.temp(1), module.distance, laterAges, module.salt);
  const before = tile.sampleByAge(tile.temp(0), module.distance, module.salt);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const gone = v128.load(before + i);
    const aged = sub(v128.load(laterAges + i), v128.load(ages + i));
    v128.store(laterAges + i, f32x4.gt(aged, splat(CELL / 8)));
    v128.store(means + i, div(sub(v128.load(means + i), gone), aged));
    const isUnknown = f32x4.eq(v128.load(travelled + i), splat(0));
    storeWhere(travelled + i, isUnknown, mul(gone, reciprocal(v128.load(ageRates + i))));
  }
  // Where the age hardly moves, the integral's difference would be all rounding.
  const present = tile.sampleByAge(tile.temp(0), module.speed, module.salt);
  const factors = measureSpeeds(tile.temp(3), tile);
  const scale = effectScale(tile.emitter);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const speed = mul(pick(v128.load(laterAges + i), v128.load(means + i), v128.load(present + i)), scale);
    v128.store(factors + i, mul(atLeast(speed, splat(CRAWL)), reciprocal(v128.load(factors + i))));
  }
  scaleVelocities(tile, factors);
}

/** Newborns step from the launch line onto the path. */
export function enterPath(module: Path, tile: Tile): void {
  const asides = tile.temp(0);
  fill(asides, tile.bytes, splat(0));
  addAside(module, tile, tile.base, tile.stride, sampleCurve(asides, module.offset, asides, tile.bytes));
}

export function followPath(module: Path, tile: Tile, spans: usize): void {
  const asides = offsetChanges(module, tile, tile.optional(Column.travelled), measureAdvances(tile, spans));
  addAside(module, tile, tile.base, tile.stride, asides);
}

/** Once for all of an emitter's paths, after they have been followed. */
export function advanceAlongPaths(tile: Tile, spans: usize): void {
  const travelled = tile.optional(Column.travelled);
  const advances = measureAdvances(tile, spans);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) addAt(travelled + i, v128.load(advances + i));
}

export function addPathVelocity(module: Path, tile: Tile, out: usize): void {
  const steps = tile.temp(3);
  fill(steps, tile.bytes, splat(CELL / module.perLength));
  const asides = offsetChanges(module, tile, tile.optional(Column.travelled), steps);
  fill(steps, tile.bytes, splat(module.perLength / CELL));
  const stepsPerSecond = measureAdvances(tile, steps);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR)
    v128.store(asides + i, mul(v128.load(asides + i), v128.load(stepsPerSecond + i)));
  addAside(module, tile, out, TILE_BYTES, asides);
}

/** How far each goes in its span, in the effect's units, in temp 2. */
function measureAdvances(tile: Tile, spans: usize): usize {
  const advances = measureSpeeds(tile.temp(2), tile);
  const perScale = reciprocal(effectScale(tile.emitter));
  for (let i: usize = 0; i < tile.bytes; i += VECTOR)
    v128.store(advances + i, mul(mul(v128.load(advances + i), perScale), v128.load(spans + i)));
  return advances;
}

/** How much the offset changes over each stretch, in temp 0. */
function offsetChanges(module: Path, tile: Tile, starts: usize, lengths: usize): usize {
  const bytes = tile.bytes;
  const after = tile.temp(0);
  const before = tile.temp(1);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const start = v128.load(starts + i);
    v128.store(before + i, mul(start, splat(module.perLength)));
    v128.store(after + i, mul(add(start, v128.load(lengths + i)), splat(module.perLength)));
  }
  sampleCurve(before, module.offset, before, bytes);
  sampleCurve(after, module.offset, after, bytes);
  for (let i: usize = 0; i < bytes; i += VECTOR)
    v128.store(after + i, sub(v128.load(after + i), v128.load(before + i)));
  return after;
}

/** Adds these lengths, a quarter turn from each velocity, to three columns. */
function addAside(module: Path, tile: Tile, out: usize, outStride: usize, asides: usize): void {
  const speeds = measureSpeeds(tile.temp(2), tile);
  const axis = effectAxis(tile.emitter, module.axis);
  const scale = effectScale(tile.emitter);
  const velocities = tile.column(Column.velocityX);
  const stride = tile.stride;
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const shift = mul(mul(v128.load(asides + i), scale), reciprocal(v128.load(speeds + i)));
    const x = v128.load(velocities + i);
    const y = v128.load(velocities + stride + i);
    const z = v128.load(velocities + 2 * stride + i);
    addTurn(out + i, outStride, x, y, z, splatX(axis), splatY(axis), splatZ(axis), shift, splat(0));
  }
}
