// One particle's response to the level. Each contact adds a plane, the path's end is moved outside all the planes,
// and the new path is swept again. A particle is therefore only ever put where a sweep has found the way clear.
// It follows the rules of collision/resolve.ts, which has the particles that touch no collider.
import { Outcome } from '../abi/batch';
import { answer, answers, answerTriggers } from './answers';
import { Contact, contactAt, MOST_CONTACTS } from './contact';
import { chooseExit } from './exits';
import { poseAt, toBody, toWorld } from './frames';
import { sweep } from './planes';
import { projectPosition, projectVelocity } from './project';
import { Body, Shape } from './records';
import { batch, vec, Work } from './scratch';
import { isBeyondHop, rub } from './sliding';
import { earliest, particle, skinnedRadius, trace } from './trace';
import { ENDLESS, Vec } from './vec';

/** The cosine of the sharpest fold that a sliding particle follows, rather than hit. */
const FOLD: f64 = 0.8;

/** The first surface that it slides on, and the one that it hits. */
let support: Contact | null = null;
let struck: Contact | null = null;

/** Moves `end` and `endVelocity`, and answers if the particle has touched a collider. */
export function respond(nearsMover: bool, nearsTrigger: bool): void {
  const start = vec(Work.start);
  const end = vec(Work.end);
  const velocity = vec(Work.endVelocity);
  const firstAnswer = answers.count;
  let touchesBody = false;
  support = null;
  struck = null;
  trace.held = 0;
  trace.give = 0;
  trace.isSunk = false;
  trace.turning = 0;
  while (sweep(start, end) && earliest().share < particle.life) {
    const contact = earliest();
    if (trace.held++ === 0) {
      vec(Work.goal).copy(end);
      vec(Work.goalVelocity).copy(velocity);
    }
    if (contact.body) touchesBody = true;
    hold(contact);
    if (trace.held === MOST_CONTACTS) {
      carried(end, firmest());
      break;
    }
    if (!struck && isHit(contact)) {
      strike(contact, nearsTrigger);
      // Its path so far was clear, and nothing can come to meet it.
      if (!nearsMover && contact.gap >= 0 && contact.speed === 0) break;
    } else if (!struck && !support && contact.closing > 0) {
      support = contact;
      velocityOf(vec(Work.first), contact, 1);
      rub(contact.surface, contact.facing, contact.carry, vec(Work.first), 1 - contact.share);
    }
    projectPosition(end, vec(Work.goal));
    projectVelocity(velocity, vec(Work.goalVelocity));
  }

  const hit = struck;
  if (!hit) {
    const life = min<f64>(particle.life, 1);
    if (life < 1) end.between(start, end, life);
    // As it will be stored, so that the next step agrees on which triggers it is in.
    end.set(<f32>end.x, <f32>end.y, <f32>end.z);
    if (nearsTrigger) answerTriggers(end, velocity, life);
  }
  if (touchesBody) conclude();
  else if (hit && answers.count > firstAnswer) answers.count--;
}

/** The way to any contact was clear, so a particle that is hemmed in can stay with the one that yields least. */
function firmest(): Contact {
  let found = contactAt(0);
  for (let index = 1; index < trace.held; index++) if (contactAt(index).rank >= found.rank) found = contactAt(index);
  return found;
}

function conclude(): void {
  const slid = support;
  const hit = struck;
  const row = answer(Outcome.moved, vec(Work.end), vec(Work.endVelocity), slid ? particle.span * (1 - slid.share) : 0);
  if (slid) row.surface = surfaceNumber(slid);
  const body = hit ? hit.body : null;
  if (!body || !batch().sticks) return;
  const anchor = vec(Work.first);
  toBody(anchor, vec(Work.end), body, trace.closes);
  anchor.set(anchor.x / body.end.scaleX, anchor.y / body.end.scaleY, anchor.z / body.end.scaleZ);
  row.normal = anchor.narrow;
  row.collider = body.id;
  row.isAnchored = true;
}

function surfaceNumber(contact: Contact): u8 {
  return contact.surface === batch().surface(0) ? 0 : <u8>contact.part;
}

/** @inline */
function moves(body: Body | null): bool {
  return body !== null && body.isMoving && trace.opens < trace.closes;
}

/** Works out a contact's plane in the world. */
function hold(contact: Contact): void {
  const body = contact.body;
  const reach = skinnedRadius();
  contact.hasGivenWay = false;
  contact.isActive = false;
  trace.give = max(trace.give, min(trace.slack / 4 + max<f64>(-contact.gap, 0), 0.75 * reach));
  if (contact.gap < -0.75 * reach) trace.isSunk = true;
  if (!body) {
    contact.facing.copy(contact.normal);
    contact.carry.copy(contact.normal);
    contact.carry.scale(contact.speed * particle.span);
    contact.rank = contact.speed === 0 ? 4 * ENDLESS : 2 * ENDLESS;
    return;
  }
  trace.turning = max(trace.turning, body.pieces);
  const hasFaces = body.shape === Shape.box || body.shape === Shape.tileGrid;
  if (hasFaces && contact.share === 0 && contact.gap <= -reach) chooseExit(contact, body);
  contact.surface = batch().surface(0);
  contact.facing.copy(contact.normal);
  poseAt(body, trace.closes).turn(contact.facing, 1);
  const point = vec(Work.first);
  contact.point.add(contact.normal, -contact.gap);
  toWorld(point, contact.point, body, trace.closes);
  contact.height = contact.facing.dot(point);
  contact.speed = 0;
  contact.carry.set(0, 0, 0);
  // What has no other side comes first, then what stands still, then the larger.
  const isBottomless = body.shape === Shape.plane || body.shape === Shape.heightfield;
  contact.rank = isBottomless ? (moves(body) ? 2 : 3) * ENDLESS : moves(body) ? -1 / body.bulk : body.bulk;
  if (!moves(body)) return;
  toWorld(contact.carry, contact.point, body, trace.opens);
  contact.carry.difference(point, contact.carry);
  velocityOf(point, contact, 1);
  contact.speed = contact.facing.dot(point);
}

/** The surface's own, at a share of the particle's step. */
function velocityOf(out: Vec, contact: Contact, share: f64): void {
  const body = contact.body;
  if (!body || body.pieces === 0 || !moves(body)) {
    out.copy(contact.carry);
    out.scale(1 / particle.span);
    return;
  }
  const instant = 1e-4;
  const span = trace.closes - trace.opens;
  const sooner = trace.opens + span * min(share, 1 - instant);
  const before = vec(Work.exit);
  toWorld(before, contact.point, body, sooner);
  toWorld(out, contact.point, body, sooner + span * instant);
  out.difference(out, before);
  out.scale(1 / (instant * particle.span));
}

/** Where the point of contact is at the end of the step. */
function carried(out: Vec, contact: Contact): void {
  const body = contact.body;
  if (body) toWorld(out, contact.point, body, trace.closes);
  else out.along(contact.point, contact.normal, contact.height - contact.normal.dot(contact.point));
}

/** Whether the particle arrives at the surface, rather than rests or slides on it. */
function isHit(contact: Contact): bool {
  if (!(contact.closing > 0)) return false;
  if (contact.surface.stops) return true;
  const body = contact.body;
  const normal = contact.facing;
  const touches = contact.share === 0;
  // A surface that changes its speed under a particle is not hit by it.
  if (touches && moves(body)) return false;
  const slid = support;
  const isRounded =
    body !== null && body.shape !== Shape.plane && body.shape !== Shape.box && body.shape !== Shape.tileGrid;
  if (slid && (isRounded || moves(body)) && slid.facing.dot(normal) > FOLD) return false;

  const velocity = vec(Work.first);
  if (touches) velocity.copy(vec(Work.approach));
  else velocity.between(vec(Work.startVelocity), vec(Work.endVelocity), contact.share);
  const speed = velocity.length;
  const inward = contact.speed - normal.dot(velocity);
  // On a curve or a moving surface, sliding is a run of hops as short as a step or two.
  const hops = touches || moves(body) || (isRounded && speed > 1.5 * inward);
  return !hops || isBeyondHop(normal, inward, speed);
}

/** The particle ends the step at the contact, or wherever the surface takes that. */
function strike(contact: Contact, nearsTrigger: bool): void {
  const body = contact.body;
  const surface = contact.surface;
  const share = contact.share;
  const end = vec(Work.end);
  const velocity = vec(Work.endVelocity);
  const goal = vec(Work.goal);
  const incoming = vec(Work.goalVelocity);
  const normal = vec(Work.third);
  const own = vec(Work.fourth);
  struck = contact;
  projectVelocity(incoming, vec(Work.startVelocity));
  incoming.between(incoming, velocity, share);
  normal.copy(contact.normal);
  if (body) {
    const moment = trace.opens + (trace.closes - trace.opens) * share;
    toWorld(end, contact.point, body, moment);
    poseAt(body, moment).turn(normal, 1);
  } else {
    end.along(contact.point, normal, -contact.gap);
  }
  if (nearsTrigger) answerTriggers(end, incoming, share);
  const row = answer(Outcome.hit, end, incoming, particle.span * (1 - share));
  row.normal = normal.narrow;
  row.collider = contact.collider;
  row.surface = surfaceNumber(contact);

  if (body && (body.pieces > 0 || surface.stops)) carried(goal, contact);
  else goal.along(end, normal, normal.dot(contact.carry) * (1 - share));
  velocityOf(own, contact, share);
  incoming.difference(incoming, own);
  const parting = incoming.dot(normal);
  incoming.add(normal, -parting);
  incoming.scale(surface.grip);
  incoming.add(normal, max(parting, -parting * surface.bounce));
  incoming.add(own, 1);
  // It leaves by the normal at the contact, which a turning surface no longer has.
  if (body && body.pieces > 0) contact.speed = min(contact.speed, contact.facing.dot(incoming));
  contact.isActive = true;
  projectVelocity(velocity, incoming);
}
