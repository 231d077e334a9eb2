// The grounds, and the planes that providers found, which a particle near a collider must meet in the same sweep.
import { GROUND, HitRow, Surface } from '../abi/batch';
import { batch, vec, Work } from './scratch';
import { sweepSolids } from './sweep';
import { earliest, isHeld, particle, trace } from './trace';
import { Vec } from './vec';

/** @inline */
export function hitAt(index: i32): HitRow {
  return changetype<HitRow>(batch().hits + <usize>index * offsetof<HitRow>());
}

/** Finds the `earliest` contact with anything solid that does not hold the particle yet. Returns whether there is one. */
export function sweep(from: Vec, to: Vec): bool {
  const best = earliest();
  const normal = vec(Work.normal);
  best.share = 2;
  const grounds = batch().groundCount;
  for (let index = 1; index <= grounds; index++) {
    const surface = batch().surface(index);
    normal.read(changetype<usize>(surface), 4);
    meetPlane(from, to, f32x4.extract_lane(surface.plane, 3), 0, surface, GROUND, index);
  }
  for (let index = particle.firstHit; index < particle.endHit; index++) {
    const row = hitAt(index);
    if (row.index !== batch().first + particle.index) continue;
    normal.set(row.normalX, row.normalY, row.normalZ);
    normal.normalize();
    const height = normal.x * row.pointX + normal.y * row.pointY + normal.z * row.pointZ;
    meetPlane(from, to, height, row.speed, batch().surface(0), row.collider, grounds + 1 + index);
  }
  sweepSolids(from, to);
  return best.share <= 1;
}

/** Whether no sweep to this point could meet a ground, or a provider's plane. @inline */
export function isClearOfPlanes(to: Vec): bool {
  for (let index = batch().groundCount; index > 0; index--) {
    const surface = batch().surface(index);
    vec(Work.first).read(changetype<usize>(surface), 4);
    const height = f32x4.extract_lane(surface.plane, 3) + particle.size * surface.radiusScale;
    if (!(vec(Work.first).dot(to) - height >= trace.slack)) return false;
  }
  return particle.endHit === particle.firstHit;
}

function meetPlane(from: Vec, to: Vec, base: f64, speed: f64, surface: Surface, collider: i32, part: i32): void {
  const normal = vec(Work.normal);
  const height = base + particle.size * surface.radiusScale;
  const before = normal.dot(from) - height + speed * particle.span;
  const after = normal.dot(to) - height;
  const touches = before <= trace.slack;
  if (after >= (trace.held ? -trace.slack / 4 : touches ? 0 : trace.slack) || isHeld(null, part)) return;
  const share = touches ? 0 : min<f64>(before / (before - after), 1);
  const gap = touches ? before : 0;
  const best = earliest();
  if (share > best.share || (share === best.share && gap >= best.gap)) return;
  best.share = share;
  best.gap = gap;
  best.closing = before - after;
  best.height = height;
  best.speed = speed;
  best.body = null;
  best.part = part;
  best.collider = collider;
  best.surface = surface;
  best.normal.copy(normal);
  best.point.between(from, to, share);
}
