import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import {
  addAt,
  atMost,
  flipSign,
  lerp,
  magnitude,
  mul,
  mulAdd,
  reciprocal,
  splat,
  sub,
  VECTOR,
} from '../../simd/lanes';
import { cosine, sine } from '../../simd/math';
import { draw } from '../../simd/random';

@unmanaged
export class Cone extends Operation {
  radius: f32;
  innerRadius: f32;
  /** In degrees, as is the arc. */
  angle: f32;
  arc: f32;
  length: f32;
}

export function cone(shape: Cone, tile: Tile): void {
  const one = splat(1);
  const flat = tile.emitter.program.flat;
  const stride = tile.stride;
  const radius = splat(shape.radius);
  const inner = atMost(mul(splat(shape.innerRadius), reciprocal(radius)), one);
  const lean = sine(splat(shape.angle / 360));
  const rise = cosine(splat(shape.angle / 360));
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const key = v128.load(tile.column(Column.seed) + i);
    const out = draw(key, shape.salt, 0);
    const around = draw(key, shape.salt, 1);
    // A point of the unit disc or, in two dimensions, of its diameter.
    let x = flipSign(lerp(inner, one, out), sub(around, splat(0.5)));
    let z = splat(0);
    if (!flat) {
      const share = f32x4.sqrt(lerp(mul(inner, inner), one, out));
      const turns = mul(around, splat(shape.arc / 360));
      x = mul(share, cosine(turns));
      z = mul(share, sine(turns));
    }
    const unit = reciprocal(magnitude(mul(x, lean), rise, mul(z, lean)));
    const aside = mul(lean, unit);
    const up = mul(rise, unit);
    const along = mul(splat(shape.length), draw(key, shape.salt, 2));
    const reach = mulAdd(aside, along, radius);
    const at = tile.base + i;
    addAt(at, mul(x, reach));
    addAt(at + stride, mul(up, along));
    addAt(at + 2 * stride, mul(z, reach));
    addAt(at + 3 * stride, mul(x, aside));
    addAt(at + 4 * stride, up);
    addAt(at + 5 * stride, mul(z, aside));
  }
}
