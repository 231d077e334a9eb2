// Births from a moving effect: each uses the frame of its own moment in the step.

import { Column } from '../abi/columns';
import { Frame, Sweep } from '../abi/frame';
import { Tile } from '../abi/tile';
import { addAt, clampUnit, div, lerp, mul, mulAdd, splat, sub, VECTOR } from '../simd/lanes';
import { sine, versine } from '../simd/math';
import { addTurn } from '../simd/turn';
import { splatX, splatY, splatZ } from '../simd/vector';

/** Takes positions and directions from the effect's frame to the world, and notes each one's scale. */
export function sweepIntoWorld(tile: Tile, scales: usize): void {
  const emitter = tile.emitter;
  const start = emitter.start;
  const end = emitter.end;
  const stride = tile.stride;
  const spans = tile.column(Column.spare);
  const directions = tile.column(Column.velocityX);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const share = clampUnit(sub(splat(1), div(v128.load(spans + i), splat(emitter.seconds))));
    const turns = mul(emitter.sweep.turns, share);
    const sin = sine(turns);
    const versin = versine(turns);
    addBlend(tile.base + i, stride, start.offset, end.offset, share);
    blendAndTurn(tile.base + i, stride, start, emitter.sweep, share, sin, versin);
    addBlend(tile.base + i, stride, start.translation, end.translation, share);
    blendAndTurn(directions + i, stride, start, emitter.sweep, share, sin, versin);
    v128.store(scales + i, lerp(start.scale, end.scale, share));
  }
}

function addBlend(x: usize, stride: usize, from: v128, to: v128, share: v128): void {
  addAt(x, lerp(splatX(from), splatX(to), share));
  addAt(x + stride, lerp(splatY(from), splatY(to), share));
  addAt(x + 2 * stride, lerp(splatZ(from), splatZ(to), share));
}

function blendAndTurn(
  at: usize,
  stride: usize,
  start: Frame,
  sweep: Sweep,
  share: v128,
  sin: v128,
  versin: v128,
): void {
  let x = splat(0);
  let y = x;
  let z = x;
  for (let axis: usize = 0; axis < 3; axis++) {
    const from = v128.load(changetype<usize>(start) + offsetof<Frame>('x') + axis * VECTOR);
    const to = v128.load(changetype<usize>(sweep) + offsetof<Sweep>('x') + axis * VECTOR);
    const amount = v128.load(at + axis * stride);
    x = mulAdd(lerp(splatX(from), splatX(to), share), amount, x);
    y = mulAdd(lerp(splatY(from), splatY(to), share), amount, y);
    z = mulAdd(lerp(splatZ(from), splatZ(to), share), amount, z);
  }
  v128.store(at, x);
  v128.store(at + stride, y);
  v128.store(at + 2 * stride, z);
  addTurn(at, stride, x, y, z, splatX(sweep.axis), splatY(sweep.axis), splatZ(sweep.axis), sin, versin);
}
