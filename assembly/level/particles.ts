// Takes a batch's particles to the level one by one, and passes over those that are near nothing.
import { ANSWER_CAPACITY, Batch, Hold, Input, MOST_TRIGGERS, Outcome } from '../abi/batch';
import { answer, answers } from './answers';
import { contactAt } from './contact';
import { beginForesight } from './foresight';
import { toWorld } from './frames';
import { dropFences } from './leaves';
import { hitAt } from './planes';
import { Body, bodyAt, bucketOf, level, numbersFrom, Shape } from './records';
import { respond } from './respond';
import { batch, vec, Work } from './scratch';
import { skim } from './skim';
import { CORNER } from './sweep';
import { particle, Seeking, trace } from './trace';
import { greater, lesser } from './vec';
import { bodyWalk, lowered, ROUNDING, raised, triangleWalk } from './walk';

export function meetBatch(): void {
  if (batch().count === 0) batch().answerCount = <i32>isNearBatch();
  else meetEach();
}

function isNearBatch(): bool {
  const walk = bodyWalk();
  walk.begin(level.nodes, batch().low, batch().high);
  for (let slot = walk.next(); slot >= 0; slot = walk.next()) if (bodyAt(slot).layers & batch().layerMask) return true;
  return false;
}

function meetEach(): void {
  const all = batch();
  const stride = all.stride;
  const columns = all.column(Input.start);
  begin(all.layerMask);
  beginForesight(true);
  vec(Work.acceleration).read(changetype<usize>(all) + offsetof<Batch>('acceleration'), 4);
  vec(Work.pull).read(changetype<usize>(all) + offsetof<Batch>('pull'), 4);
  let index = all.next;
  for (; index < all.count && answers.count + MOST_TRIGGERS + 3 <= ANSWER_CAPACITY; index++) {
    const at = columns + ((<usize>index) << 2);
    if (!(load<f32>(at + <usize>Input.life * stride) > 0)) continue;
    particle.index = index;
    if (all.sticks && load<f32>(at + <usize>Input.hold * stride) !== <f32>Hold.free) {
      if (load<f32>(at + <usize>Input.hold * stride) === <f32>Hold.onCollider) follow(at, stride);
      continue;
    }
    if (all.hitCount > 0) findHits(all.first + index);
    if (walkNear(at, stride)) meetParticle(at, stride);
  }
  all.next = index;
  all.answerCount = answers.count;
}

function begin(layerMask: u32): void {
  answers.count = 0;
  particle.firstHit = particle.endHit = 0;
  trace.seeking = Seeking.solids;
  trace.layerMask = layerMask;
  triangleWalk().forget();
}

/** The rows are in order of their vectors of four particles. */
function findHits(index: i32): void {
  const count = batch().hitCount;
  while (particle.firstHit < count && hitAt(particle.firstHit).index >> 2 < index >> 2) particle.firstHit++;
  particle.endHit = particle.firstHit;
  while (particle.endHit < count && hitAt(particle.endHit).index >> 2 === index >> 2) particle.endHit++;
}

/** @inline */
function pointAt(at: usize, stride: usize): v128 {
  return v128.load32_lane(at + 2 * stride, v128.load32_lane(at + stride, v128.load32_zero(at), 1), 2);
}

/** In every lane. @inline */
function sum(terms: v128): v128 {
  const pairs = f32x4.add(terms, v128.shuffle<f32>(terms, terms, 1, 0, 3, 2));
  return f32x4.add(pairs, v128.shuffle<f32>(pairs, pairs, 2, 3, 0, 1));
}

/** Walks the box round all that the particle can reach, and returns whether it holds any body. @inline */
function walkNear(at: usize, stride: usize): bool {
  const start = pointAt(at, stride);
  const end = pointAt(at + <usize>Input.end * stride, stride);
  const size = load<f32>(at + <usize>Input.size * stride);
  const magnitude = f32x4.extract_lane(sum(f32x4.add(f32x4.abs(start), f32x4.abs(end))), 0) + batch().originSize;
  if (!(magnitude + abs(size) < 1e29)) return false;
  const radius = size > 0 ? size * batch().surface(0).radiusScale : 0;
  let margin = f32x4.splat(<f32>CORNER * radius + 20 * ROUNDING * (magnitude + 1));
  // A plane may bend its path, by no more than it is long.
  if (particle.endHit > particle.firstHit || reachesGround(end, size, magnitude))
    margin = f32x4.add(margin, sum(f32x4.abs(f32x4.sub(end, start))));
  const walk = bodyWalk();
  walk.begin(level.nodes, lowered(f32x4.pmin(start, end), margin), raised(f32x4.pmax(start, end), margin));
  const isNear = walk.next() >= 0;
  walk.given = 0;
  return isNear;
}

/** @inline */
function reachesGround(end: v128, size: f32, magnitude: f32): bool {
  for (let index = batch().groundCount; index > 0; index--) {
    const surface = batch().surface(index);
    const height = f32x4.extract_lane(sum(f32x4.mul(surface.plane, f32x4.replace_lane(end, 3, -1))), 0);
    if (height <= size * surface.radiusScale + 4 * ROUNDING * (magnitude + 1)) return true;
  }
  return false;
}

function meetParticle(at: usize, stride: usize): void {
  vec(Work.start).read(at, stride);
  vec(Work.startVelocity).read(at + <usize>Input.startVelocity * stride, stride);
  vec(Work.end).read(at + <usize>Input.end * stride, stride);
  vec(Work.endVelocity).read(at + <usize>Input.endVelocity * stride, stride);
  vec(Work.approach).read(at + <usize>Input.approach * stride, stride);
  const size = load<f32>(at + <usize>Input.size * stride);
  particle.size = greater(0, size);
  particle.life = load<f32>(at + <usize>Input.life * stride);
  trace.radius = particle.size * batch().surface(0).radiusScale;
  setTimes(load<f32>(at + <usize>Input.span * stride));
  meetNear();
}

/** A newborn missed the first part of the colliders' moves. */
function setTimes(span: f64): void {
  const all = batch();
  particle.span = span > 1e-30 ? span : 1e-30;
  trace.opens = trace.closes = 1;
  if (!level.isStepping) return;
  const ends = <f64>(all.substep + 1);
  trace.closes = ends / all.substeps;
  trace.opens = (ends - (span < all.seconds ? particle.span / all.seconds : 1)) / all.substeps;
}

/** Responds to the bodies of the walk that has been begun. */
function meetNear(): void {
  const walk = bodyWalk();
  const start = vec(Work.start).magnitude;
  const end = vec(Work.end).magnitude;
  let magnitude: f64 = -1;
  let nearsMover = false;
  let nearsTrigger: bool = false;
  for (let slot = walk.next(); slot >= 0; slot = walk.next()) {
    const body = bodyAt(slot);
    if (!(body.layers & trace.layerMask)) continue;
    if (body.isTrigger) {
      nearsTrigger = batch().hearsTriggers;
      continue;
    }
    if (body.isMoving) nearsMover = true;
    const own = body.shape === Shape.plane ? min(start, end) : body.magnitude;
    if (own > magnitude) magnitude = own;
  }
  if (magnitude < 0 && !nearsTrigger) return;
  // A shot from far away is no vaguer than the place that it hits.
  const where = magnitude < 0 ? lesser(start, end) : lesser(magnitude, greater(start, end));
  trace.slack = <f64>ROUNDING * (where + 2 * batch().originSize + 1);
  dropFences();
  const isByOneStillBody = walk.found === 1 && !nearsMover && !nearsTrigger;
  if (!isByOneStillBody || !skim(bodyAt(walk.leaf(0)))) respond(nearsMover, nearsTrigger);
}

/** Keeps a stuck particle on its collider: of those with that id, the one that had it last. */
function follow(at: usize, stride: usize): void {
  const id = load<i32>(at + <usize>Input.holder * stride);
  const start = vec(Work.start);
  const anchor = vec(Work.first);
  const place = vec(Work.second);
  const end = vec(Work.end);
  start.read(at, stride);
  setTimes(load<f32>(at + <usize>Input.span * stride));
  let holder: Body | null = null;
  let nearest = f64.POSITIVE_INFINITY;
  let next = load<Body | null>(bucketOf(id));
  while (next) {
    const body: Body = next;
    next = body.sibling;
    if (body.id !== id || body.isCollapsed || body.isTrigger || !(body.layers & trace.layerMask)) continue;
    anchor.read(at + <usize>Input.anchor * stride, stride);
    anchor.set(anchor.x * body.end.scaleX, anchor.y * body.end.scaleY, anchor.z * body.end.scaleZ);
    toWorld(place, anchor, body, trace.opens);
    const distance = place.distanceTo(start);
    if (holder && (distance !== nearest ? !(distance < nearest) : body.serial > holder.serial)) continue;
    holder = body;
    nearest = distance;
    toWorld(end, anchor, body, trace.closes);
  }
  place.set(0, 0, 0);
  answer(holder ? Outcome.moved : Outcome.freed, end, place, 0);
}

/**
 * For a collider that is asked as any provider is. The level's numbers are a path's ends, and then its radius, its
 * seconds and the share of the step that those are. Answers with the planes that it meets, each with its speed for
 * a velocity's X, and returns how many.
 */
export function findPlanes(layerMask: u32): i32 {
  const start = vec(Work.start);
  const end = vec(Work.end);
  const rest = numbersFrom(6);
  begin(layerMask);
  beginForesight(false);
  start.copy(numbersFrom(0));
  end.copy(numbersFrom(3));
  if (!(start.magnitude + end.magnitude + rest.magnitude < 1e29)) return 0;
  // The step responds to the planes itself, so only the path matters here.
  for (let name = Work.startVelocity; name <= Work.pull; name++) if (name !== Work.end) vec(name).set(0, 0, 0);
  trace.radius = particle.size = max<f64>(rest.x, 0);
  particle.span = max<f64>(rest.y, 1e-30);
  particle.life = 2;
  trace.opens = 1 - rest.z;
  trace.closes = 1;
  trace.held = 0;
  bodyWalk().forget();
  bodyWalk().follow(
    level.nodes,
    start,
    end,
    f32x4.splat(<f32>(CORNER * trace.radius + 1e-5)),
    f64.POSITIVE_INFINITY,
    0,
  );
  meetNear();
  answers.count = 0;
  for (let index = 0; index < trace.held; index++) {
    const contact = contactAt(index);
    if (contact.hasGivenWay) continue;
    end.along(start, contact.facing, contact.height - trace.radius - contact.facing.dot(start));
    rest.set(contact.speed, 0, 0);
    const row = answer(Outcome.hit, end, rest, 0);
    row.normal = contact.facing.narrow;
    row.collider = contact.collider;
  }
  return answers.count;
}
