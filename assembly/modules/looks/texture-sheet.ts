import { Column } from '../../abi/columns';
import { Operation } from '../../abi/program';
import { tempAddress } from '../../abi/scratch';
import { Shared, Tile } from '../../abi/tile';
import { secondsLived } from '../../motion/lived';
import { Value } from '../../simd/curves';
import {
  add,
  atMost,
  clamp,
  div,
  fill,
  gatherField,
  mul,
  mulAdd,
  multiplyAt,
  pick,
  splat,
  sub,
  VECTOR,
} from '../../simd/lanes';
import { draw } from '../../simd/random';

@unmanaged
export class TextureSheet extends Operation {
  progress: Value;
  /** A factor for each texture, or 0. */
  sizes: usize;
  textures: u32;
  /** In each texture. */
  cells: f32;
  /** Above 1, each particle keeps to one of this many runs of `frames`. */
  runs: f32;
  frames: f32;
  cycles: f32;
  fps: f32;
  randomStart: bool;
  startInTurn: bool;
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
  const turns = module.startInTurn ? findTurns(tile, <u32>module.frames) : 0;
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
    if (turns) place = add(place, v128.load(turns + i));
    if (module.loop) place = sub(place, mul(f32x4.floor(div(place, frames)), frames));
    v128.store(out + i, clamp(place, zero, lastFrame));
  }
  if (module.runs > 1) pickRuns(module, tile, out);
  if (module.sizes) sizeByTexture(module, tile, out);
}

/** Each birth number modulo `frames`, in temp 0. */
function findTurns(tile: Tile, frames: u32): usize {
  const ids = tile.column(Column.id);
  const turns = tile.temp(0);
  for (let i: usize = 0; i < tile.bytes; i += 4) store<f32>(turns + i, <f32>(load<u32>(ids + i) % frames));
  return turns;
}

function pickRuns(module: TextureSheet, tile: Tile, frames: usize): void {
  const seeds = tile.column(Column.seed);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const run = f32x4.floor(mul(draw(v128.load(seeds + i), module.salt, 2), splat(module.runs)));
    v128.store(frames + i, mulAdd(run, splat(module.frames), v128.load(frames + i)));
  }
}

function sizeByTexture(module: TextureSheet, tile: Tile, frames: usize): void {
  if (!tile.sizeFactors) {
    tile.sizeFactors = tempAddress(Shared.sizeFactors);
    fill(tile.sizeFactors, tile.bytes, splat(1));
  }
  const table = i32x4.splat(<i32>module.sizes);
  const last = i32x4.splat(module.textures - 1);
  for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
    const textures = i32x4.min_u(i32x4.trunc_sat_f32x4_s(div(v128.load(frames + i), splat(module.cells))), last);
    multiplyAt(tile.sizeFactors + i, gatherField(i32x4.add(table, i32x4.shl(textures, 2)), 0));
  }
}
