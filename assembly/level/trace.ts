// biome-ignore-all lint/style/useConst: other files write to the namespace.
// The search that is under way, and how it meets one convex solid: by Newton's method on the distance, which for a
// convex solid never steps past the contact.
import { Contact, contactAt, WHOLE } from './contact';
import { probe, Solid } from './probe';
import { Body, Shape } from './records';
import { vec, Work } from './scratch';
import { greater } from './vec';

export enum Seeking {
  /** What stops a particle, also if it starts on it or in it. */
  solids,
  /** Where a path goes into a trigger. */
  entries,
  /** Where a line first meets a solid that it does not start in. */
  sight,
}

export namespace particle {
  /** Its place in the batch. */
  export let index: i32 = 0;
  export let size: f64 = 0;
  /** The seconds that its path takes, and the share of them that it lives for. */
  export let span: f64 = 0;
  export let life: f64 = 0;
  /** Its own are among these of the batch's hits. */
  export let firstHit: i32 = 0;
  export let endHit: i32 = 0;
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
  /** The particle began with its centre about in a surface, and is being lifted out. */
  export let isSunk: bool = false;
  /** The most `pieces` of a body that holds it. */
  export let turning: i32 = 0;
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

/** @inline */
export function skinnedRadius(): f64 {
  return greater(trace.radius, SKIN * trace.slack);
}

const MISS: f64 = 2;

/** @inline */
export function earliest(): Contact {
  return contactAt(trace.held);
}

/** @inline */
export function isHeld(body: Body | null, part: i32): bool {
  for (let index = 0; index < trace.held; index++) {
    const contact = contactAt(index);
    if (contact.body === body && (contact.part === part || contact.part === WHOLE)) return true;
  }
  return false;
}

export function meet(solid: Solid, part: i32): void {
  meetProbed(solid, part, probe(solid, vec(Work.from)) - trace.reach);
}

/** The solid has just been probed from the start of the piece. @inline */
export function meetProbed(solid: Solid, part: i32, gap: f64): void {
  const closing = -vec(Work.normal).dot(vec(Work.way));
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
