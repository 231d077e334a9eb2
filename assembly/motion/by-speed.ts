import { Operation } from '../abi/program';
import { Tile } from '../abi/tile';
import { mul, splat, sub, VECTOR } from '../simd/lanes';
import { movementOf, movementStride } from './movement';
import { measureLengths } from './speed';

@unmanaged
export class BySpeed extends Operation {
  minSpeed: f32;
  /** 1 / (maxSpeed − minSpeed). */
  perSpeed: f32;
}

/** Each particle's place between the two speeds, in temp 2. Sampling clamps it. */
export function speedShares(module: BySpeed, tile: Tile): usize {
  const shares = measureLengths(tile.temp(2), movementOf(tile), movementStride(tile), tile.bytes);
  const minSpeed = splat(module.minSpeed);
  const perSpeed = splat(module.perSpeed);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR)
    v128.store(shares + i, mul(sub(v128.load(shares + i), minSpeed), perSpeed));
  return shares;
}
