import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { addAt, lerp, mul, splat, VECTOR } from '../../simd/lanes';
import { cosine, sine } from '../../simd/math';
import { draw } from '../../simd/random';
import { innerShare } from './hollow';

/** Also a cylinder, when it has a height. */
@unmanaged
export class Circle extends Operation {
  radius: f64;
  innerRadius: f64;
  /** In turns. */
  arc: f32;
  height: f32;
  evenlySpaced: bool;
}

export function circle(shape: Circle, tile: Tile): void {
  const inner = innerShare(shape.radius, shape.innerRadius);
  const hollow = splat(<f32>(inner * inner));
  const outer = splat(<f32>shape.radius);
  const keys = tile.column(Column.seed);
  const slots = tile.column(Column.ageRate);
  const second = tile.column(tile.emitter.program.flat ? Column.positionY : Column.positionZ);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const key = v128.load(keys + i);
    const radius = mul(outer, f32x4.sqrt(lerp(hollow, splat(1), draw(key, shape.salt, 0))));
    const angle = mul(splat(shape.arc), shape.evenlySpaced ? v128.load(slots + i) : draw(key, shape.salt, 1));
    addAt(tile.column(Column.positionX) + i, mul(radius, cosine(angle)));
    addAt(second + i, mul(radius, sine(angle)));
    if (shape.height !== 0) {
      addAt(
        tile.column(Column.positionY) + i,
        mul(splat(shape.height), f32x4.sub(draw(key, shape.salt, 2), splat(0.5))),
      );
    }
  }
}
