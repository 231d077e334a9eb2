// The commonest look: colours from the palette, and sizes that follow at most one ramp by age. Working those out in the
// loop that writes the rows saves a pass, and lets their work overlap. The bits are those of the modules and `rows.ts`.
import { Column } from '../abi/columns';
import { Emitter } from '../abi/emitter';
import { Operation } from '../abi/program';
import { tempAddress } from '../abi/scratch';
import { Shared, Tile } from '../abi/tile';
import { SizeOverLife } from '../modules/looks/size-over-life';
import { Kernel } from '../modules/table';
import { lagOf, listMarked, markedAges, markedList } from '../motion/interpolation';
import { sharesAt } from '../motion/previous';
import { retraceFactor, retraceShift } from '../motion/retrace';
import { Curve, entryAddresses, ramps } from '../simd/curves';
import { add, gatherTo, mul, mulAdd, splat, VECTOR } from '../simd/lanes';
import { splatY } from '../simd/vector';
import { finishRewinding } from './rewind-rows';
import { interleave, storeRows } from './rows';

/** @inline */
export function looksPlain(emitter: Emitter): bool {
  if (!emitter.program.palette || emitter.varies(Column.colorR)) return false;
  if (lagOf(emitter) > 0 && !emitter.retraces) return false;
  const look = pastColors(emitter.program.looks);
  if (!look) return true;
  if (look.kernel !== Kernel.SizeOverLife || pastColors(look.next)) return false;
  const sizing = changetype<SizeOverLife>(look);
  return sizing.period === 0 && !sizing.curve.high && !sizing.curve.low.table && !sizing.curve.low.isConstant;
}

/** With a palette, there is just one colour module. @inline */
function pastColors(look: Operation | null): Operation | null {
  return look && look.kernel === Kernel.ColorOverLife ? look.next : look;
}

/** Writes the rows and colours of the moment shown, whichever moment the tile was opened at. */
export function dressPlainly(tile: Tile, rows: usize, colors: usize): void {
  const sizing = pastColors(tile.emitter.program.looks);
  const ramp: Curve | null = sizing ? changetype<SizeOverLife>(sizing).curve.low : null;
  tile.lag = lagOf(tile.emitter);
  if (tile.lag > 0) dressRetraced(tile, ramp, rows, colors);
  else if (ramp) sweep(tile, ramp, rows, colors, true, false);
  else sweep(tile, changetype<Curve>(0), rows, colors, false, false);
}

function dressRetraced(tile: Tile, ramp: Curve | null, rows: usize, colors: usize): void {
  listMarked(tile);
  if (ramp) {
    // One loop for both a ramp and retracing would need more vectors than there are registers.
    findRetracedLooks(tile, ramp, colors);
    interleave(tile, rows);
  } else {
    tile.sizeFactors = 0;
    sweep(tile, changetype<Curve>(0), rows, colors, false, true);
  }
  const palette = i32x4.splat(<i32>tile.emitter.program.palette);
  for (let entry = markedList(); entry < tile.markedEnd; entry += 4) {
    const i = load<usize>(entry);
    const ages = markedAges(tile, i, sharesAt(tile, i));
    gatherTo(colors + i, entryAddresses(palette, ages, 2));
    if (ramp) v128.store(tile.sizeFactors + i, ramp.at(ages));
  }
  finishRewinding(tile, rows);
}

/** The flags are constants. Each round starts on the ages of the next two, since their colours are slow to come. @inline */
function sweep(tile: Tile, ramp: Curve, rows: usize, colors: usize, hasRamp: bool, retraces: bool): void {
  const emitter = tile.emitter;
  const x = tile.base;
  const stride = tile.stride;
  const bytes = tile.bytes;
  const zero = splat(0);
  const lag = splat(tile.lag);
  const lagSeconds = retraces ? mul(lag, splat(-emitter.stepSeconds)) : zero;
  const share = retraces ? mul(retraceFactor(emitter), lag) : zero;
  const shift = retraces ? splatY(mul(retraceShift(emitter), lag)) : zero;
  const palette = i32x4.splat(<i32>emitter.program.palette);
  const sizes = tile.source(Column.size);
  const sizeMask = tile.maskOf(Column.size);
  const base = hasRamp ? splat(ramp.base) : zero;
  const rise = hasRamp ? splat(ramp.rise) : zero;
  const fall = hasRamp ? splat(ramp.fall) : zero;
  const start = hasRamp ? splat(ramp.start) : zero;
  const knee = hasRamp ? splat(ramp.knee) : zero;
  const end = hasRamp ? splat(ramp.end) : zero;
  const ages = tile.column(Column.age);
  let age = shownAge(ages, stride, lagSeconds, retraces);
  let entries = entryAddresses(palette, age, 2);
  let factor = hasRamp ? ramps(age, base, rise, fall, start, knee, end) : zero;
  age = shownAge(ages + VECTOR, stride, lagSeconds, retraces);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const size = v128.load(sizes + (i & sizeMask));
    const y = shownPlace(x + i + stride, stride, share, retraces);
    storeRows(
      rows + (i << 2),
      shownPlace(x + i, stride, share, retraces),
      retraces ? add(y, shift) : y,
      shownPlace(x + i + 2 * stride, stride, share, retraces),
      hasRamp ? mul(size, factor) : size,
    );
    gatherTo(colors + i, entries);
    entries = entryAddresses(palette, age, 2);
    if (hasRamp) factor = ramps(age, base, rise, fall, start, knee, end);
    age = shownAge(ages + i + 2 * VECTOR, stride, lagSeconds, retraces);
  }
}

/** Writes the colours and the size factors. */
function findRetracedLooks(tile: Tile, ramp: Curve, colors: usize): void {
  const stride = tile.stride;
  const bytes = tile.bytes;
  const lagSeconds = splat(tile.lag * -tile.emitter.stepSeconds);
  const palette = i32x4.splat(<i32>tile.emitter.program.palette);
  const base = splat(ramp.base);
  const rise = splat(ramp.rise);
  const fall = splat(ramp.fall);
  const start = splat(ramp.start);
  const knee = splat(ramp.knee);
  const end = splat(ramp.end);
  const ages = tile.column(Column.age);
  const factors = tempAddress(Shared.sizeFactors);
  tile.sizeFactors = factors;
  let age = shownAge(ages, stride, lagSeconds, true);
  let entries = entryAddresses(palette, age, 2);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    v128.store(factors + i, ramps(age, base, rise, fall, start, knee, end));
    age = shownAge(ages + i + VECTOR, stride, lagSeconds, true);
    gatherTo(colors + i, entries);
    entries = entryAddresses(palette, age, 2);
  }
}

/** @inline */
function shownAge(ages: usize, stride: usize, lagSeconds: v128, retraces: bool): v128 {
  return retraces ? mulAdd(lagSeconds, v128.load(ages + stride), v128.load(ages)) : v128.load(ages);
}

/** @inline */
function shownPlace(positions: usize, stride: usize, factor: v128, retraces: bool): v128 {
  const position = v128.load(positions);
  return retraces ? mulAdd(v128.load(positions + 3 * stride), factor, position) : position;
}
