import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { Tile } from '../../abi/tile';
import { effectAxis, effectScale } from '../../motion/placement';
import { CRAWL, measureSpeeds, scaleVelocities } from '../../motion/speed';
import { Curve, sampleCurve, Value } from '../../simd/curves';
import { addAt, atLeast, div, mul, mulAdd, pick, reciprocal, splat, sub, VECTOR } from '../../simd/lanes';
import { splatX, splatY, splatZ } from '../../simd/vector';

/**
 * Keeps no state: the velocity holds the launch direction, and the distance gone follows from age and lifetime.
 * It also runs on newborns, which step from the launch line onto the path.
 */
@unmanaged
export class Path extends Operation {
  axis: v128;
  /** The distance gone by each age, in a life of one second. */
  distance: Value;
  offset: Curve;
  perLength: f32;
}

export function path(module: Path, tile: Tile): void {
  const bytes = tile.bytes;
  const stride = tile.stride;
  const ages = tile.column(Column.age);
  const spans = tile.spans();
  const before = tile.temp(0);
  const after = tile.temp(1);
  const speeds = tile.temp(2);
  const advances = tile.temp(3);
  for (let i: usize = 0; i < bytes; i += VECTOR)
    v128.store(speeds + i, mulAdd(v128.load(ages + stride + i), v128.load(spans + i), v128.load(ages + i)));
  tile.sample(after, module.distance, speeds, module.salt);
  tile.sampleByAge(before, module.distance, module.salt);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const lifetime = reciprocal(v128.load(ages + stride + i));
    const from = mul(v128.load(before + i), lifetime);
    const to = mul(v128.load(after + i), lifetime);
    v128.store(advances + i, sub(to, from));
    v128.store(before + i, mul(from, splat(module.perLength)));
    v128.store(after + i, mul(to, splat(module.perLength)));
  }
  sampleCurve(before, module.offset, before, bytes);
  sampleCurve(after, module.offset, after, bytes);
  measureSpeeds(speeds, tile);

  const axis = effectAxis(tile.emitter, module.axis);
  const scale = effectScale(tile.emitter);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const perSpeed = reciprocal(v128.load(speeds + i));
    const aside = sub(v128.load(after + i), tile.partial ? splat(0) : v128.load(before + i));
    const shift = mul(mul(aside, scale), perSpeed);
    const at = tile.base + i;
    const x = mul(v128.load(at + 3 * stride), shift);
    const y = mul(v128.load(at + 4 * stride), shift);
    const z = mul(v128.load(at + 5 * stride), shift);
    addAt(at, sub(mul(splatY(axis), z), mul(splatZ(axis), y)));
    addAt(at + stride, sub(mul(splatZ(axis), x), mul(splatX(axis), z)));
    addAt(at + 2 * stride, sub(mul(splatX(axis), y), mul(splatY(axis), x)));
    const span = v128.load(spans + i);
    const speed = atLeast(div(mul(v128.load(advances + i), scale), span), splat(CRAWL));
    v128.store(speeds + i, pick(f32x4.gt(span, splat(1e-9)), mul(speed, perSpeed), splat(1)));
  }
  scaleVelocities(tile, speeds);
}
