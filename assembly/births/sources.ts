// Births on demand, from `emit` or a sub-emitter, take some of their values from a source row.

import { Column } from '../abi/columns';
import { Steered } from '../abi/emitter';
import { Frame } from '../abi/frame';
import { birthOrder, EventRow, SOURCES } from '../abi/mailboxes';
import { Tile } from '../abi/tile';
import { faceOutOf } from '../pose/facing';
import {
  addAt,
  atLeast,
  div,
  dot,
  gatherField,
  magnitude,
  mul,
  mulAdd,
  pick,
  reciprocal,
  splat,
  sub,
  VECTOR,
} from '../simd/lanes';
import { addTurn } from '../simd/turn';
import { cross, normalize, splatX, splatY, splatZ } from '../simd/vector';
import { ageRateOf } from './starting-values';

export enum Override {
  /** The row's position replaces the emitter's. */
  position = 1,
  /** The row is an event, in world space, and its position stands in for the effect's. */
  origin = 2,
  /** The row's normal replaces the direction. */
  direction = 4,
  /** The shape's +Y turns to the row's normal, and the direction follows it unless outward. */
  align = 8,
  velocity = 16,
  color = 32,
  tag = 64,
  /** From `emit`, the row's size and colour replace the starting ones. An event's multiply them. */
  size = 128,
  lifetime = 256,
  /** Each birth has a row of its own, from `emit`'s arrays. */
  each = 512,
  /** The row is a stretch of a parent's path. */
  path = 1024,
}

/** One word of each particle's source row. Lanes past the last particle read the first row. */
function source(tile: Tile, offset: usize, field: usize): v128 {
  return gatherField(
    pick(tile.occupied(offset), v128.load(tile.column(Column.spare) + offset), i32x4.splat(<i32>SOURCES)),
    field,
  );
}

/** Along a stretch of path: which of its moments each birth has. */
function momentOf(tile: Tile, offset: usize): v128 {
  const births = i32x4.sub(v128.load(tile.column(Column.id) + offset), source(tile, offset, offsetof<EventRow>('id')));
  return f32x4.floor(div(f32x4.convert_i32x4_s(births), splat(<f32>birthOrder().births)));
}

/** Replaces each row's address with the seconds from the birth to the end of the step. */
export function startSpans(tile: Tile, overrides: u32): void {
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    let span = splat(0);
    if (overrides & Override.path) {
      const later = mul(momentOf(tile, i), source(tile, i, offsetof<EventRow>('lifetime')));
      span = atLeast(sub(source(tile, i, offsetof<EventRow>('remaining')), later), span);
    }
    v128.store(tile.column(Column.spare) + i, span);
  }
}

export function relocate(tile: Tile, overrides: u32): void {
  for (let axis = 0; axis < 3; axis++) {
    for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
      let place = source(tile, i, offsetof<EventRow>('position') + 4 * axis);
      if (overrides & Override.path)
        place = mulAdd(source(tile, i, offsetof<EventRow>('normal') + 4 * axis), momentOf(tile, i), place);
      addAt(tile.column(Column.positionX + axis) + i, place);
    }
  }
}

export function redirect(tile: Tile, frame: Frame, overrides: u32): void {
  const program = tile.emitter.program;
  const stride = tile.stride;
  const directions = tile.column(Column.velocityX);
  const up = program.local ? f32x4(0, 1, 0, 0) : normalize(frame.y);
  const side = program.flat || program.local ? f32x4(0, 0, 1, 0) : normalize(cross(frame.x, frame.y));
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const x = source(tile, i, offsetof<EventRow>('normal'));
    const y = source(tile, i, offsetof<EventRow>('normal') + 4);
    const z = source(tile, i, offsetof<EventRow>('normal') + 8);
    if (overrides & Override.align) {
      turnUpTo(tile.base + i, stride, up, side, x, y, z);
      turnUpTo(directions + i, stride, up, side, x, y, z);
      if (program.outward) continue;
    }
    v128.store(directions + i, x);
    v128.store(directions + stride + i, y);
    v128.store(directions + 2 * stride + i, z);
  }
}

export function layOnSurfaces(tile: Tile): void {
  const normal = offsetof<EventRow>('normal');
  for (let i: usize = 0; i < tile.bytes; i += VECTOR)
    faceOutOf(tile, i, source(tile, i, normal), source(tile, i, normal + 4), source(tile, i, normal + 8));
}

/** Turns a vector the way that takes `up` to the unit normal, about `side` where the two are opposite. */
function turnUpTo(at: usize, stride: usize, up: v128, side: v128, nx: v128, ny: v128, nz: v128): void {
  const kx = sub(mul(splatY(up), nz), mul(splatZ(up), ny));
  const ky = sub(mul(splatZ(up), nx), mul(splatX(up), nz));
  const kz = sub(mul(splatX(up), ny), mul(splatY(up), nx));
  const sin = magnitude(kx, ky, kz);
  const unit = reciprocal(sin);
  const parallel = f32x4.lt(sin, splat(1e-4));
  addTurn(
    at,
    stride,
    v128.load(at),
    v128.load(at + stride),
    v128.load(at + 2 * stride),
    pick(parallel, splatX(side), mul(kx, unit)),
    pick(parallel, splatY(side), mul(ky, unit)),
    pick(parallel, splatZ(side), mul(kz, unit)),
    sin,
    sub(splat(1), dot(splatX(up), splatY(up), splatZ(up), nx, ny, nz)),
  );
}

export function applyOverrides(tile: Tile, overrides: u32, inheritedShare: f32, scales: usize): void {
  const emitter = tile.emitter;
  const isSteered = (emitter.steered & Steered.starts) !== 0;
  const sizeScale = splat(isSteered ? emitter.sizeScale : 1);
  const lifetimeScale = splat(isSteered ? max<f32>(emitter.lifetimeScale, 1e-28) : 1);
  const inherits = (overrides & Override.origin) !== 0;
  const axes = tile.emitter.program.flat ? 2 : 3;
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    if (overrides & Override.velocity || inheritedShare !== 0) {
      for (let axis = 0; axis < axes; axis++) {
        const velocity = source(tile, i, offsetof<EventRow>('velocity') + 4 * axis);
        const at = tile.column(Column.velocityX + axis) + i;
        if (overrides & Override.velocity) v128.store(at, velocity);
        else addAt(at, mul(velocity, splat(inheritedShare)));
      }
    }
    if (overrides & Override.color) {
      for (let channel = 0; channel < 4; channel++) {
        const at = tile.column(Column.colorR + channel) + i;
        const part = source(tile, i, offsetof<EventRow>('color') + 4 * channel);
        v128.store(at, inherits ? mul(v128.load(at), part) : part);
      }
    }
    if (overrides & Override.size) {
      const at = tile.column(Column.size) + i;
      const factor = inherits ? v128.load(at) : scales ? mul(v128.load(scales + i), sizeScale) : sizeScale;
      v128.store(at, mul(factor, source(tile, i, offsetof<EventRow>('size'))));
    }
    if (overrides & Override.lifetime)
      v128.store(
        tile.column(Column.ageRate) + i,
        ageRateOf(mul(source(tile, i, offsetof<EventRow>('lifetime')), lifetimeScale)),
      );
    if (overrides & Override.tag) v128.store(tile.column(Column.tag) + i, source(tile, i, offsetof<EventRow>('tag')));
  }
}
