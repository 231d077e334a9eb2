// Direction, spread and speed. Until `launch` has run, the velocity columns hold directions.

import { Column } from '../abi/columns';
import { Program } from '../abi/program';
import { Tile } from '../abi/tile';
import { measureSpeeds } from '../motion/speed';
import {
  add,
  atLeast,
  div,
  fill,
  flipSign,
  magnitude,
  mul,
  mulAdd,
  multiply,
  pick,
  reciprocal,
  splat,
  sub,
  VECTOR,
} from '../simd/lanes';
import { cosine, sine, sinesAndCosines } from '../simd/math';
import { draw, random } from '../simd/random';
import { splatX, splatY, splatZ } from '../simd/vector';
import { Draw, saltOf } from './draws';
import { drawStart } from './steered';

/** Writes each particle's direction in the effect's frame. Its position is still the shape's offset. */
export function aim(tile: Tile): void {
  const program = tile.emitter.program;
  const stride = tile.stride;
  const directions = tile.column(Column.velocityX);
  if (!program.outward) {
    fill(directions, tile.bytes, splatX(program.direction));
    fill(directions + stride, tile.bytes, splatY(program.direction));
    fill(directions + 2 * stride, tile.bytes, splatZ(program.direction));
    return;
  }
  const outwards = program.shapeNormals ? directions : tile.base;
  const keys = tile.column(Column.seed);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    let x = v128.load(outwards + i);
    let y = v128.load(outwards + stride + i);
    let z = program.flat ? splat(0) : v128.load(outwards + 2 * stride + i);
    const centred = f32x4.lt(magnitude(x, y, z), splat(1e-12));
    if (v128.any_true(centred)) {
      // From the very centre, every way is outward.
      const key = v128.load(keys + i);
      const heading = draw(key, saltOf(Draw.outward), 0);
      const depth = program.flat ? splat(0) : mulAdd(draw(key, saltOf(Draw.outward), 1), splat(2), splat(-1));
      const ring = f32x4.sqrt(sub(splat(1), mul(depth, depth)));
      x = pick(centred, mul(ring, cosine(heading)), x);
      y = pick(centred, mul(ring, sine(heading)), y);
      z = pick(centred, depth, z);
    }
    v128.store(directions + i, x);
    v128.store(directions + stride + i, y);
    v128.store(directions + 2 * stride + i, z);
  }
}

/** Spreads the directions, of any length, and multiplies them by speed and by `scales`, if given. */
export function launch(tile: Tile, scales: usize, isRedirected: bool): void {
  const program = tile.emitter.program;
  const speeds = drawStart(tile, tile.temp(0), Draw.speed, offsetof<Program>('speed'));
  // A direction that has been taken into the world has the effect's scale in its length already.
  if (program.weighsDirections && !isRedirected) multiply(speeds, measureSpeeds(tile.temp(1), tile), tile.bytes);
  else if (scales) multiply(speeds, scales, tile.bytes);
  if (program.flat) launchInFan(tile, speeds);
  else launchInCone(tile, speeds);
}

function launchInCone(tile: Tile, speeds: usize): void {
  const one = splat(1);
  const stride = tile.stride;
  const velocities = tile.column(Column.velocityX);
  const keys = tile.column(Column.seed);
  const capHeight = splat(tile.emitter.program.spreadCap);
  const bytes = tile.bytes;
  const sines = tile.temp(1);
  const cosines = tile.temp(3);
  for (let i: usize = 0; i < bytes; i += VECTOR)
    v128.store(sines + i, random(v128.load(keys + i), i32x4.splat(saltOf(Draw.heading))));
  sinesAndCosines(sines, cosines, bytes);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    let x = v128.load(velocities + i);
    let y = v128.load(velocities + stride + i);
    let z = v128.load(velocities + 2 * stride + i);
    const unit = reciprocal(magnitude(x, y, z));
    x = mul(x, unit);
    y = mul(y, unit);
    z = mul(z, unit);

    // Equal heights of a sphere have equal areas, so a uniform depth fills the cone uniformly.
    const key = v128.load(keys + i);
    const speed = v128.load(speeds + i);
    const depth = mul(random(key, i32x4.splat(saltOf(Draw.spread))), capHeight);
    const ring = mul(f32x4.sqrt(atLeast(mul(depth, sub(splat(2), depth)), splat(0))), speed);
    const a = mul(ring, v128.load(cosines + i));
    const b = mul(ring, v128.load(sines + i));
    const along = mul(sub(one, depth), speed);

    // A reflection takes (a, b, 0) into the plane across the direction, with no branch and no pole.
    const lean = mulAdd(a, x, mul(b, y));
    const shared = sub(along, div(lean, add(one, f32x4.abs(z))));
    v128.store(velocities + i, mulAdd(x, shared, a));
    v128.store(velocities + stride + i, mulAdd(y, shared, b));
    v128.store(velocities + 2 * stride + i, sub(mul(z, along), flipSign(lean, z)));
  }
}

function launchInFan(tile: Tile, speeds: usize): void {
  const stride = tile.stride;
  const velocities = tile.column(Column.velocityX);
  const keys = tile.column(Column.seed);
  const spread = splat(tile.emitter.program.spread);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const x = v128.load(velocities + i);
    const y = v128.load(velocities + stride + i);
    const speed = mul(v128.load(speeds + i), reciprocal(magnitude(x, y, splat(0))));
    const side = mulAdd(random(v128.load(keys + i), i32x4.splat(saltOf(Draw.spread))), splat(2), splat(-1));
    const along = mul(cosine(mul(side, spread)), speed);
    const across = mul(sine(mul(side, spread)), speed);
    v128.store(velocities + i, sub(mul(x, along), mul(y, across)));
    v128.store(velocities + stride + i, mulAdd(y, along, mul(x, across)));
    v128.store(velocities + 2 * stride + i, splat(0));
  }
}
