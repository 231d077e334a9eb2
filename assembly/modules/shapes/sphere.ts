import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { addAt, lerp, mul, mulAdd, splat, sub, VECTOR } from '../../simd/lanes';
import { cosine, cubeRoot, sine } from '../../simd/math';
import { draw } from '../../simd/random';
import { innerShare } from './hollow';

@unmanaged
export class Sphere extends Operation {
  radius: f64;
  innerRadius: f64;
  /** In turns. */
  arc: f32;
  hemisphere: bool;
}

export function sphere(shape: Sphere, tile: Tile): void {
  const one = splat(1);
  const inner = innerShare(shape.radius, shape.innerRadius);
  const hollow = splat(<f32>(inner * inner * inner));
  const outer = splat(<f32>shape.radius);
  const keys = tile.column(Column.seed);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const key = v128.load(keys + i);
    const radius = mul(outer, cubeRoot(lerp(hollow, one, draw(key, shape.salt, 0))));
    const unit = draw(key, shape.salt, 1);
    const height = shape.hemisphere ? unit : mulAdd(unit, splat(2), splat(-1));
    const ring = mul(radius, f32x4.sqrt(sub(one, mul(height, height))));
    const heading = mul(splat(shape.arc), draw(key, shape.salt, 2));
    addAt(tile.column(Column.positionX) + i, mul(ring, cosine(heading)));
    addAt(tile.column(Column.positionY) + i, mul(radius, height));
    addAt(tile.column(Column.positionZ) + i, mul(ring, sine(heading)));
  }
}
