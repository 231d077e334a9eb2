// biome-ignore-all lint/style/useConst: other files write to the namespace.
// The search that is under way, and how it meets one convex solid: by Newton's method on the distance, which for a
// convex solid never steps past the contact.
import { Contact, contactAt, WHOLE } from './contact';
import { heightOverFace, probe, Solid } from './probe';
import { Body, Mesh, Shape } from './records';
import { vec, Work } from './scratch';

export enum Seeking {
  /** What stops a particle, also if it starts on it or in it. */
  solids,
  /** Where a path goes into a trigger. */
  entries,
  /** Where a line first meets a solid that it does not start in. */
  sight,
}

export namespace trace {
  export let seeking: Seeking = Seeking.solids;
  export let layerMask: u32 = 0;
  /** The shares of the world's step at which the path starts and ends. */
  export let opens: f64 = 1;
  export let closes: f64 = 1;
  /** The particle's own. */
  export let radius: f64 = 0;
  /** How far rounding may have moved a particle that was put on a surface. */
  export let slack: f64 = 0;
  /** How many contacts hold the particle already. */
  export let held: i32 = 0;
  /** How far a path may dip into a surface unnoticed, so that one that slides does not trip on seams. */
  export let give: f64 = 0;
  /** The body in hand, the radius that it sees, and the shares of the path that `from` and `to` are at. */
  export let body: Body = changetype<Body>(0);
  export let reach: f64 = 0;
  export let pieceStart: f64 = 0;
  export let pieceLength: f64 = 1;
  /** The path starts in the trigger in hand. */
  export let startsInside: bool = false;
}

/** Even a point is this many slacks wide, so that rounding never leaves its side of a thin wall in doubt. */
export const SKIN: f64 = 4;

const MISS: f64 = 2;

/** @inline */
export function earliest(): Contact {
  return contactAt(trace.held);
}

export function isHeld(body: Body | null, part: i32): bool {
  for (let index = 0; index < trace.held; index++) {
    const contact = contactAt(index);
    if (contact.body === body && (contact.part === part || contact.part === WHOLE)) return true;
  }
  return false;
}

export function meet(solid: Solid, part: i32): void {
  const normal = vec(Work.normal);
  const gap = probe(solid, vec(Work.from)) - trace.reach;
  const closing = -normal.dot(vec(Work.way));
  if (trace.seeking !== Seeking.solids) {
    if (gap > 0) offer(advance(solid, 0, gap, 0), 0, part);
    else if (trace.pieceStart === 0) trace.startsInside = true;
  } else if (gap > trace.slack) {
    if (gap - closing > trace.slack || isHeld(trace.body, part)) return;
    arrive(solid, gap, part);
  } else if (gap - closing < (trace.held ? -trace.slack / 4 : 0) && !isHeld(trace.body, part)) {
    if (trace.held === 0 || pressesOn(solid, gap)) offer(0, gap, part);
  }
}

function arrive(solid: Solid, gap: f64, part: i32): void {
  const share = advance(solid, 0, gap, 0);
  if (trace.held > 0) {
    if (share > 1) return;
    const normal = vec(Work.sweepB);
    normal.copy(vec(Work.normal));
    if (advance(solid, share, 0, -trace.give) > 1) return;
    vec(Work.normal).copy(normal);
  } else if (share > 1) {
    // Landing within rounding counts now: next step it would pass for resting there.
    const last = probe(solid, vec(Work.to)) - trace.reach;
    if (last <= trace.slack && vec(Work.normal).dot(vec(Work.way)) < 0) offer(1, last, part);
    return;
  }
  offer(share, 0, part);
}

/** Whether a path that starts on a solid, and has been bent by another, really goes into it. */
function pressesOn(solid: Solid, gap: f64): bool {
  const normal = vec(Work.sweepB);
  normal.copy(vec(Work.normal));
  const floor = gap > -trace.give ? -trace.give : (gap - trace.reach) / 2;
  const presses =
    (gap > floor && advance(solid, 0, gap, floor) <= 1) || probe(solid, vec(Work.to)) - trace.reach < -trace.slack / 4;
  vec(Work.normal).copy(normal);
  return presses;
}

/** The share of the piece at which the gap falls to `floor`, from a share at which it and the normal are known. */
function advance(solid: Solid, from: f64, gapThere: f64, floor: f64): f64 {
  const normal = vec(Work.normal);
  const way = vec(Work.way);
  const point = vec(Work.sweepA);
  const before = vec(Work.probeB);
  let share = from;
  let gap = gapThere;
  for (let round = 0; round < 64; round++) {
    const closing = -normal.dot(way);
    if (!(closing > 0) || gap - floor > closing * (1 - share)) return MISS;
    share += (gap - floor) / closing;
    before.copy(normal);
    point.along(vec(Work.from), way, share);
    gap = probe(solid, point) - trace.reach;
    if (gap - floor <= trace.slack / 64) {
      // On a sheet, or exactly on an edge, the probe cannot tell which side was met.
      if (normal.dot(way) >= 0) normal.copy(before);
      break;
    }
  }
  return share;
}

/** The corners are loaded. */
export function meetTriangle(part: i32): void {
  const a = vec(Work.cornerA);
  const face = vec(Work.face);
  const ab = vec(Work.probeA);
  const ac = vec(Work.probeB);
  ab.difference(vec(Work.cornerB), a);
  ac.difference(vec(Work.cornerC), a);
  face.cross(ab, ac);
  const area = face.length;
  if (!(area > 0)) return;
  face.scale(1 / area);
  const before = heightOverFace(vec(Work.from));
  const after = heightOverFace(vec(Work.to));
  if (trace.seeking !== Seeking.solids) {
    pierce(before, after, part);
    return;
  }
  const side: f64 = before < 0 ? -1 : 1;
  const isClear = trace.held
    ? side * before >= trace.reach - trace.give && side * after >= trace.reach - trace.slack / 4
    : side * before >= trace.reach - trace.slack && side * after > trace.reach + trace.slack;
  if (isClear) return;
  if (abs(before) < trace.slack / 2 && probe(Solid.triangle, vec(Work.from)) < trace.slack / 2) leaveFace(before, part);
  else meet(Solid.triangle, part);
}

/** One that is born in a triangle belongs in front of it, unless it is at rest and would lie on the back. */
function leaveFace(height: f64, part: i32): void {
  if (isHeld(trace.body, part)) return;
  const face = vec(Work.face);
  const normal = vec(Work.normal);
  const closing = -face.dot(vec(Work.way));
  const rests = trace.body.shape === Shape.mesh && vec(Work.approach).magnitude === 0 && closing !== 0;
  const side = copysign<f64>(1, rests ? closing : trace.body.end.scaleZ);
  normal.copy(face);
  normal.scale(side);
  const gap = side * height - trace.reach;
  if (gap - side * closing < 0) offer(0, gap, part);
}

/** Where a line crosses the triangle. Only the way in counts for terrain, and for a trigger that is closed. */
function pierce(before: f64, after: f64, part: i32): void {
  if (before === 0 || (before > 0 ? after > 0 : after < 0)) return;
  const body = trace.body;
  let outward: f64 = 1;
  if (body.shape === Shape.mesh) outward = trace.seeking === Seeking.entries ? changetype<Mesh>(body.data).outward : 0;
  if (outward * body.end.scaleZ * before < 0) return;
  const share = before / (before - after);
  const point = vec(Work.sweepA);
  point.along(vec(Work.from), vec(Work.way), share);
  if (probe(Solid.triangle, point) > 1e-12 * (point.magnitude + vec(Work.from).magnitude + 1)) return;
  vec(Work.normal).copy(vec(Work.face));
  if (before < 0) vec(Work.normal).scale(-1);
  offer(share, 0, part);
}

/** Keeps a contact at this share of the piece, with the last probe's normal, if it is the earliest so far. */
export function offer(shareOfPiece: f64, gap: f64, part: i32): void {
  if (shareOfPiece > 1) return;
  const body = trace.body;
  const share = trace.pieceStart + shareOfPiece * trace.pieceLength;
  const closing = -vec(Work.normal).dot(vec(Work.way));
  const best = earliest();
  if (share > best.share || (share === best.share && !winsTie(best, gap, closing, part))) return;
  best.share = share;
  best.gap = gap;
  best.closing = closing;
  best.body = body;
  best.part = part;
  best.collider = body.shape === Shape.tileGrid ? body.id + part : body.id;
  best.normal.copy(vec(Work.normal));
  best.point.along(vec(Work.from), vec(Work.way), shareOfPiece);
}

/** The deepest, then the gentlest, so that a floor comes before the seam in it. Never the order of the search. */
function winsTie(best: Contact, gap: f64, closing: f64, part: i32): bool {
  if (gap !== best.gap) return gap < best.gap;
  if (closing !== best.closing) return closing < best.closing;
  const other = best.body;
  if (!other) return false;
  if (other === trace.body) return part < best.part;
  return other.id !== trace.body.id ? trace.body.id < other.id : trace.body.serial < other.serial;
}
