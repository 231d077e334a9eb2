import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { tempAddress } from '../../abi/scratch';
import { Shared, Tile } from '../../abi/tile';
import { secondsLived } from '../../motion/lived';
import { Value } from '../../simd/curves';
import { add, atMost, clamp, div, mul, mulAdd, pick, splat, sub, VECTOR } from '../../simd/lanes';
import { draw } from '../../simd/random';

@unmanaged
export class TextureSheet extends Operation {
  progress: Value;
  frames: f32;
  cycles: f32;
  fps: f32;
  randomStart: bool;
  loop: bool;
  /** A frame keeps its fraction: how far it has faded into the next. */
  blends: bool;
}

/** In frames: rounding must not make a frame that is due at the end of a step wait for the next. */
const ON_TIME: f32 = 1e-4;

export function textureSheet(module: TextureSheet, tile: Tile): void {
  const zero = splat(0);
  const out = tempAddress(Shared.frames);
  if (module.fps > 0) secondsLived(out, tile);
  else tile.sampleByAge(out, module.progress, module.salt);
  const seeds = tile.column(Column.seed);
  const frames = splat(module.frames);
  // Only a loop has a frame after its last.
  const lastFrame = splat(module.blends && module.loop ? module.frames * 0.9999999 : module.frames - 1);
  const fractions = i32x4.splat(module.blends ? -1 : 0);
  const total = module.frames * module.cycles;
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    let place: v128;
    if (module.fps > 0) {
      place = mulAdd(v128.load(out + i), splat(module.fps), splat(ON_TIME));
    } else {
      // The end of the last cycle still shows its last frame.
      place = atMost(mul(v128.load(out + i), splat(total)), splat(max<f32>(ceil(total) - 1, 0)));
    }
    place = pick(fractions, place, f32x4.floor(place));
    if (module.randomStart) place = add(place, f32x4.floor(mul(draw(v128.load(seeds + i), module.salt, 1), frames)));
    if (module.loop) place = sub(place, mul(f32x4.floor(div(place, frames)), frames));
    v128.store(out + i, clamp(place, zero, lastFrame));
  }
}
