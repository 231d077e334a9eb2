// A particle's whole movement is (velocity + drift) · pace. The drift is what the movers add, and the pace is the product
// of their multipliers. Both follow from the particle's state, so they are worked out when asked for, and never stored.
import { Column } from '../abi/columns';
import { TILE_BYTES, tempAddress } from '../abi/scratch';
import { Shared, Tile } from '../abi/tile';
import { add, addAt, copy, fill, mul, mulAdd, multiply, splat, sub, VECTOR } from '../simd/lanes';
import { fallOver } from './kinematics';
import { Mover, MoverKind } from './mover';
import { addOrbitVelocity, Orbit, orbit } from './orbit';
import { addPathVelocity, advanceAlongPaths, enterPath, followPath, Path } from './path';
import { addDrift, VelocityOverLife } from './velocity-over-life';

/**
 * Three columns, `movementStride(tile)` apart, of each particle's whole movement in units a second, in the emitter's
 * space. Without movers they are the velocity columns. Call it first, since it uses temps 0 to 3.
 * @inline
 */
export function movementOf(tile: Tile): usize {
  return tile.emitter.program.movers ? sumMovement(tile) : tile.column(Column.velocityX);
}

/** @inline */
export function movementStride(tile: Tile): usize {
  return tile.emitter.program.movers ? TILE_BYTES : tile.stride;
}

/** Readies a tile for `movementAt`. It uses temps 0 to 3. */
export function measureDrift(tile: Tile): void {
  if (!tile.emitter.program.movers) return;
  const out = tempAddress(Shared.movement);
  const ages = tile.column(Column.age);
  for (let axis: usize = 0; axis < 3; axis++) fill(out + axis * TILE_BYTES, tile.bytes, splat(0));
  measurePaces(tile, ages);
  for (let mover = firstMover(tile); mover; mover = changetype<Mover | null>(mover.next)) {
    if (mover.kind === MoverKind.orbit) addOrbitVelocity(changetype<Orbit>(mover), tile, out);
    else if (mover.kind === MoverKind.path) addPathVelocity(changetype<Path>(mover), tile, out);
    else addDrift(changetype<VelocityOverLife>(mover), tile, out, TILE_BYTES, ages, 0);
  }
}

/** The whole movement of the particle at byte `offset`, given its velocity in the world or else in the emitter's space. */
export function movementAt(tile: Tile, offset: usize, velocity: v128, inWorld: bool): v128 {
  const emitter = tile.emitter;
  if (!emitter.program.movers) return velocity;
  const x = tempAddress(Shared.movement) + offset;
  const drift = f32x4(load<f32>(x), load<f32>(x, TILE_BYTES), load<f32>(x, 2 * TILE_BYTES), 0);
  const sum = add(velocity, inWorld && emitter.program.local ? emitter.end.vector(drift) : drift);
  return mul(sum, v128.load32_splat(tempAddress(Shared.paces) + offset));
}

/** Puts newborns where their movers start them. */
export function startMovers(tile: Tile): void {
  for (let mover = firstMover(tile); mover; mover = changetype<Mover | null>(mover.next)) {
    if (mover.kind === MoverKind.path) enterPath(changetype<Path>(mover), tile);
  }
}

/** Moves each particle by all that the motion step, which comes next, leaves out. */
export function runMovers(tile: Tile): void {
  const bytes = tile.bytes;
  const ages = tile.column(Column.age);
  const ownSpans = tile.spans();
  // Values at the middle of the step make the distance independent of the step's length.
  const midAges = tempAddress(Shared.movement);
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const aged = mul(v128.load(ages + tile.stride + i), v128.load(ownSpans + i));
    v128.store(midAges + i, mulAdd(aged, splat(0.5), v128.load(ages + i)));
  }
  const isPaced = measurePaces(tile, midAges);
  // A mover at twice the pace runs for twice as long, so an orbit keeps to its circle.
  const spans = isPaced ? midAges + TILE_BYTES : ownSpans;
  if (isPaced) {
    copy(spans, ownSpans, bytes);
    multiply(spans, tempAddress(Shared.paces), bytes);
  }
  for (let mover = firstMover(tile); mover; mover = changetype<Mover | null>(mover.next)) {
    if (mover.kind === MoverKind.orbit)
      orbit(changetype<Orbit>(mover), tile, isPaced || tile.partial ? spans : 0, midAges);
    else if (mover.kind === MoverKind.path) followPath(changetype<Path>(mover), tile, spans);
    else addDrift(changetype<VelocityOverLife>(mover), tile, tile.base, tile.stride, midAges, spans);
  }
  if (tile.emitter.has(Column.travelled)) advanceAlongPaths(tile, spans);
  if (isPaced) paceMotionStep(tile, ownSpans);
}

/** @inline */
function firstMover(tile: Tile): Mover | null {
  return changetype<Mover | null>(tile.emitter.program.movers);
}

function sumMovement(tile: Tile): usize {
  measureDrift(tile);
  const paces = tempAddress(Shared.paces);
  for (let axis = 0; axis < 3; axis++) {
    const out = tempAddress(Shared.movement + axis);
    const velocities = tile.column(Column.velocityX + axis);
    for (let i: usize = 0; i < tile.bytes; i += VECTOR)
      v128.store(out + i, mul(add(v128.load(velocities + i), v128.load(out + i)), v128.load(paces + i)));
  }
  return tempAddress(Shared.movement);
}

/** Returns whether any can be other than 1. */
function measurePaces(tile: Tile, ages: usize): bool {
  const paces = tempAddress(Shared.paces);
  let isPaced = false;
  fill(paces, tile.bytes, splat(1));
  for (let mover = firstMover(tile); mover; mover = changetype<Mover | null>(mover.next)) {
    const multiplier =
      mover.kind === MoverKind.velocityOverLife ? changetype<VelocityOverLife>(mover).multiplier : null;
    if (multiplier) {
      multiply(paces, tile.sample(tile.temp(0), multiplier, ages, mover.salt + 4), tile.bytes);
      isPaced = true;
    }
  }
  return isPaced;
}

function paceMotionStep(tile: Tile, spans: usize): void {
  const paces = tempAddress(Shared.paces);
  let accelerations = tile.emitter.acceleration;
  for (let axis = 0; axis < 3; axis++) {
    const acceleration = v128.shuffle<f32>(accelerations, accelerations, 0, 0, 0, 0);
    const positions = tile.column(Column.positionX + axis);
    const velocities = tile.column(Column.velocityX + axis);
    for (let i: usize = 0; i < tile.bytes; i += VECTOR) {
      const dt = v128.load(spans + i);
      const way = mulAdd(v128.load(velocities + i), dt, fallOver(acceleration, dt));
      addAt(positions + i, mul(way, sub(v128.load(paces + i), splat(1))));
    }
    accelerations = v128.shuffle<f32>(accelerations, accelerations, 1, 2, 3, 0);
  }
}
