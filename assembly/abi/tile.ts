import { sampleBlend, Value } from '../simd/curves';
import { addAt, fill, laneNumbers, splat, VECTOR } from '../simd/lanes';
import { splatX, splatY, splatZ } from '../simd/vector';
import { Column } from './columns';
import { Emitter } from './emitter';
import { TILE_PARTICLES } from './mailboxes';
import { TILE_BYTES, tempAddress, tileAddress } from './scratch';

/**
 * A run of particles small enough to stay in the first-level cache while kernel after kernel
 * works on it. Its last vector may reach past the last particle, into slots that nobody reads.
 */
@unmanaged
export class Tile {
  emitter: Emitter;
  /** The address of its first word in column 0. */
  base: usize;
  stride: usize;
  bytes: usize;
  first: i32;
  count: i32;
  /** Each particle moves for its own part of the step, given in the spare column, as newborns do. */
  partial: bool;
  /** It has just been spawned with no velocity, so nothing need look. */
  atRest: bool;
  /** Where the state before the move is kept: position, then velocity. */
  before: usize;
  beforeStride: usize;
  /** The size factors of the appearance modules so far, or 0. */
  sizeFactors: usize;
  /** The colours so far: the starting ones, until a module has tinted them. */
  colors: usize;
  colorStride: usize;
  /** Colours go through the baked palette, so colour modules have nothing to do. */
  usesPalette: bool;
  /** The share of the last step that output goes back by, or 0. */
  lag: f32;
  /** With a lag: the end of the `markedList`. */
  markedEnd: usize;

  /** After `openShownTile`, of the moment shown, as is `time`. @inline */
  get ages(): usize {
    return this.lag > 0 ? tempAddress(Shared.shownAges) : this.column(Column.age);
  }

  /** @inline */
  get time(): f64 {
    return this.emitter.time - <f64>(this.lag * this.emitter.stepSeconds);
  }

  /** @inline */
  column(column: Column): usize {
    return this.base + <usize>column * this.stride;
  }

  /** The first of an optional row's columns. The others follow at the emitter's `optionalStride`. @inline */
  optional(column: Column): usize {
    return this.emitter.optionalColumn(column).address + ((<usize>this.first) << 2);
  }

  /** For reading. A column of one value is read from its start, which stays in cache. @inline */
  source(column: Column): usize {
    return this.emitter.varies(column) ? this.column(column) : this.emitter.column(column);
  }

  /** For offsets into a `source`: 0 when all its vectors are the same, so that only the first is read. @inline */
  maskOf(column: Column): usize {
    return this.emitter.varies(column) ? usize.MAX_VALUE : 0;
  }

  /** A kernel's own working column, from 0 to 3. @inline */
  temp(index: i32): usize {
    return tempAddress(index);
  }

  /** The lanes of the vector at byte `offset` that hold particles. @inline */
  occupied(offset: usize): v128 {
    return i32x4.lt_s(laneNumbers(), i32x4.splat(this.count - <i32>(offset >> 2)));
  }

  /** Samples a value at `times`, each particle with the blend that its seed gives it. Uses temp 3. */
  sample(out: usize, value: Value, times: usize, salt: u32): usize {
    return sampleBlend(out, value, times, this.column(Column.seed), salt, this.temp(3), this.bytes);
  }

  /** Samples by age or, during birth, by the emitter's place in its loop. @inline */
  sampleByAge(out: usize, value: Value, salt: u32): usize {
    return this.sample(out, value, this.ages, salt);
  }

  /** `spans` for one vector. @inline */
  spanAt(offset: usize): v128 {
    return this.partial ? v128.load(this.column(Column.spare) + offset) : splat(this.emitter.seconds);
  }

  /** The seconds that each particle moves for in this step. */
  spans(): usize {
    if (this.partial) return this.column(Column.spare);
    const spans = tempAddress(Shared.spans);
    fill(spans, this.bytes, splat(this.emitter.seconds));
    return spans;
  }
}

/** The working columns that outlive one kernel. */
export enum Shared {
  spans = 4,
  sizeFactors,
  frames,
  /** Four columns of colour in `instances()`, six of the state before the move in a step. */
  colors,
  before = colors,
  touching = 13,
  /** Three columns, and one more, that belong to `motion/movement.ts`. */
  movement,
  paces = 17,
  /** These belong to `motion/interpolation.ts`. */
  shownAges,
  shares,
  rewinds,
  shownFrame,
}

/** Points this thread's tile at the particles from `first`, up to `end` at most. @inline */
export function openTile(emitter: Emitter, first: i32, end: i32, partial: bool): Tile {
  const tile = changetype<Tile>(tileAddress());
  const count = min(end - first, TILE_PARTICLES);
  const offset = (<usize>first) << 2;
  tile.emitter = emitter;
  tile.base = emitter.columns + offset;
  tile.stride = emitter.stride;
  tile.bytes = (<usize>count) << 2;
  tile.first = first;
  tile.count = count;
  tile.partial = partial;
  tile.atRest = false;
  tile.lag = 0;
  tile.before = emitter.meetsColliders ? tile.optional(Column.beforeMove) : tempAddress(Shared.before);
  tile.beforeStride = emitter.meetsColliders ? emitter.optionalStride : TILE_BYTES;
  return tile;
}

/** Adds a vector to three consecutive columns. */
export function shiftColumns(tile: Tile, first: Column, shift: v128): void {
  if (!v128.any_true(shift)) return;
  const x = tile.column(first);
  const stride = tile.stride;
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    addAt(x + i, splatX(shift));
    addAt(x + stride + i, splatY(shift));
    addAt(x + 2 * stride + i, splatZ(shift));
  }
}
