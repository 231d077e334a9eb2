import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { tempAddress } from '../../abi/scratch';
import { Shared, Tile } from '../../abi/tile';
import { Value } from '../../simd/curves';
import { add, atMost, clamp, div, mul, pick, splat, sub, VECTOR } from '../../simd/lanes';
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

export function textureSheet(module: TextureSheet, tile: Tile): void {
  const zero = splat(0);
  const out = tile.sampleByAge(tempAddress(Shared.frames), module.progress, module.salt);
  const ages = tile.column(Column.age);
  const seeds = tile.column(Column.seed);
  const frames = splat(module.frames);
  // Only a loop has a frame after its last.
  const lastFrame = splat(module.blends && module.loop ? module.frames * 0.9999999 : module.frames - 1);
  const fractions = i32x4.splat(module.blends ? -1 : 0);
  const total = module.frames * module.cycles;
  // A particle that lives forever has no age to go by, so it follows the emitter's clock.
  const played = tile.emitter.time * module.fps;
  const byClock = splat(<f32>(module.loop ? played - floor(played / module.frames) * module.frames : played));
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    let place: v128;
    if (module.fps > 0) {
      const ageRate = v128.load(ages + tile.stride + i);
      place = pick(f32x4.gt(ageRate, zero), mul(div(v128.load(ages + i), ageRate), splat(module.fps)), byClock);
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
