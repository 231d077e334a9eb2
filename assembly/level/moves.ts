// Where the bodies are from step to step, and the tree that finds them.
import { stretch } from './frames';
import { Pose } from './pose';
import { Body, bodyAt, bucketOf, ID_BUCKETS, level, Mesh, numbersFrom, Shape } from './records';
import { sparePose, vec, Work } from './scratch';
import { Bounds, buildTree, fitTree, setItem } from './tree';
import { ENDLESS, Vec } from './vec';
import { lowered, raised } from './walk';

/** In radians. A path in a turning body's frame is a curve, and is traced as chords that span this much. */
const PIECE_ANGLE: f64 = 0.05;

/** Sets a body off towards the position in the level's numbers, which with `isMatrix` are a whole matrix. */
export function placeBody(slot: i32, isMatrix: bool): void {
  const body = bodyAt(slot);
  const to = body.to;
  const wasCollapsed = body.isCollapsed;
  sparePose().blend(body.from, to, shareOfGlide(body));
  body.from.copy(sparePose());
  to.position.copy(numbersFrom(12));
  if (isMatrix) orient(body);
  body.leaves = level.time;
  body.arrives = level.time + level.seconds;
  // Nothing can grow from nothing, or turn into its mirror image.
  body.isGliding = level.seconds > 0 && !wasCollapsed && !body.isCollapsed && to.scaleZ * body.end.scaleZ > 0;
  if (body.isGliding) {
    level.isRestless = true;
    return;
  }
  body.from.copy(to);
  body.start.copy(to);
  body.end.copy(to);
  fitBody(slot);
}

function shareOfGlide(body: Body): f64 {
  // The clock is a sum of steps, and may fall short by its rounding.
  const isOver = !body.isGliding || level.time >= body.arrives - 1e-9 * (body.arrives - body.leaves);
  return isOver ? 1 : (level.time - body.leaves) / (body.arrives - body.leaves);
}

/** Splits the matrix into a turn, a scale and a shear, which only a mesh keeps. */
function orient(body: Body): void {
  const x = numbersFrom(0);
  const y = numbersFrom(4);
  const z = numbersFrom(8);
  const width = x.normalize();
  const xy = y.dot(x);
  y.add(x, -xy);
  const height = y.normalize();
  const xz = z.dot(x);
  const yz = z.dot(y);
  const across = vec(Work.first);
  across.cross(x, y);
  const depth = z.dot(across);
  body.isCollapsed = !(width > 1e-12 && height > 1e-12 && abs(depth) > 1e-12);
  if (body.isCollapsed) return;
  body.to.setAxes(x, y, across);
  const scale = body.to.scale;
  scale.set(width, height, depth);
  const girth = max(width, abs(depth));
  if (body.shape === Shape.sphere) scale.set(max(girth, height), max(girth, height), max(girth, height));
  if (body.shape === Shape.capsule) scale.set(girth, height, girth);
  if (body.shape !== Shape.mesh) return;
  body.shearXY = xy / width;
  body.shearXZ = xz / width;
  body.shearYZ = yz / height;
}

/** Begins a step that ends at the level's `time`. */
export function advanceLevel(): void {
  if (!level.isRestless) return;
  level.isRestless = false;
  for (let slot = 0; slot < level.slots; slot++) {
    const body = bodyAt(slot);
    if (!body.isGliding && !body.isMoving) continue;
    const share = shareOfGlide(body);
    body.start.copy(body.end);
    body.end.blend(body.from, body.to, share);
    body.isGliding = share < 1;
    fitBody(slot);
    level.isRestless = true;
  }
}

/** The clock has jumped to the level's `time`. Each body goes to where its last glide has it then, and sweeps nothing. */
export function rewindLevel(): void {
  for (let slot = 0; slot < level.slots; slot++) {
    const body = bodyAt(slot);
    if (body.shape === Shape.none) continue;
    body.isGliding = body.arrives > body.leaves;
    body.end.blend(body.from, body.to, shareOfGlide(body));
    body.start.copy(body.end);
    fitBody(slot);
  }
  level.isRestless = true;
}

/** Makes the point in the level's numbers the origin. */
export function shiftLevel(): void {
  for (let slot = 0; slot < level.slots; slot++) {
    const body = bodyAt(slot);
    body.from.position.add(numbersFrom(12), -1);
    body.to.position.add(numbersFrom(12), -1);
    body.start.position.add(numbersFrom(12), -1);
    body.end.position.add(numbersFrom(12), -1);
    fitBody(slot);
  }
}

/** Works out all that follows from a body's shape and its poses in this step. */
export function fitBody(slot: i32): void {
  const body = bodyAt(slot);
  const box = boxAt(slot);
  const start = body.start;
  const end = body.end;
  level.isStale = true;
  box.empty();
  const angle = start.angleTo(end);
  const grows = start.scale.distanceTo(end.scale) > 1e-12 * end.scale.magnitude;
  body.pieces = angle > 1e-14 || grows ? 1 + <i32>(angle / PIECE_ANGLE) : 0;
  body.isMoving = body.pieces > 0 || start.position.distanceTo(end.position) > 0;
  body.isTurned = end.isTurned;
  const shear = abs(body.shearXY) + abs(body.shearXZ) + abs(body.shearYZ);
  body.isStretched = end.scaleX !== 1 || end.scaleY !== 1 || end.scaleZ !== 1 || shear !== 0;
  if (body.shape === Shape.none || body.isCollapsed) return;

  const center = vec(Work.center);
  const halves = vec(Work.halves);
  measure(body, center, halves);
  if (!(halves.x >= 0)) return;
  body.bulk = finite(halves.x) + finite(halves.y) + finite(halves.z);
  body.magnitude = end.position.magnitude + 2 * (center.magnitude + body.bulk);
  // Between its ends, a turning point strays from its chord by less than this.
  const growth = max(max(start.scaleX / end.scaleX, start.scaleY / end.scaleY), max<f64>(start.scaleZ / end.scaleZ, 1));
  const stray = (center.magnitude + body.bulk) * growth * angle * (grows ? 1 : angle / 4);
  widen(box, body, end, stray);
  if (body.isMoving) widen(box, body, start, stray);
  if (body.shape === Shape.plane) boundPlane(box, body);
  // One with no end keeps its bounds only if it turns about the way in which it has none.
  else if (halves.z >= ENDLESS && angle > 0 && abs(start.i) + abs(start.j) + abs(end.i) + abs(end.j) > 0) unbound(box);
}

/** @inline */
function finite(half: f64): f64 {
  return half < ENDLESS ? half : 0;
}

/** @inline */
function boxAt(slot: i32): Bounds {
  return changetype<Bounds>(level.boxes + <usize>slot * offsetof<Bounds>());
}

/** Scales a body's sizes, and finds the box round it in its own frame. */
function measure(body: Body, center: Vec, halves: Vec): void {
  const scale = body.end.scale;
  const fitted = body.fitted;
  fitted.set(body.sizeX * scale.x, body.sizeY * scale.y, body.sizeZ * scale.z);
  center.set(0, 0, 0);
  if (body.shape === Shape.plane) {
    // Stretching a slope along an axis turns its normal away from that axis.
    fitted.set(body.sizeX / scale.x, body.sizeY / scale.y, body.sizeZ / scale.z);
    fitted.normalize();
    halves.set(0, 0, 0);
  } else if (body.shape === Shape.box) {
    fitted.z = min(abs(fitted.z), ENDLESS);
    halves.copy(fitted);
  } else if (body.shape === Shape.tileGrid) {
    center.set((fitted.x * body.columns) / 2, (fitted.y * body.rows) / 2, 0);
    halves.set(center.x, center.y, ENDLESS);
  } else if (body.shape === Shape.heightfield) {
    const middle = (scale.y * (body.lowest + body.highest)) / 2;
    center.set((fitted.x * (body.columns - 1)) / 2, middle, (fitted.z * (body.rows - 1)) / 2);
    halves.set(center.x, scale.y * body.highest - middle, abs(center.z));
  } else if (body.shape === Shape.mesh) {
    halves.read(body.data + offsetof<Mesh>('high'), 4);
    center.read(body.data + offsetof<Mesh>('low'), 4);
    center.between(center, halves, 0.5);
    halves.difference(halves, center);
    stretch(center, body);
    halves.set(
      (halves.x + abs(body.shearXY) * halves.y + abs(body.shearXZ) * halves.z) * scale.x,
      (halves.y + abs(body.shearYZ) * halves.z) * scale.y,
      halves.z * abs(scale.z),
    );
  } else {
    // What is left of the height is the line between the centres of the caps.
    fitted.y = max<f64>(fitted.y - fitted.x, 0);
    halves.set(fitted.x, fitted.x + fitted.y, fitted.x);
  }
}

function widen(box: Bounds, body: Body, pose: Pose, stray: f64): void {
  const halves = vec(Work.halves);
  const center = vec(Work.first);
  const side = vec(Work.second);
  const growth = vec(Work.third);
  growth.set(pose.scaleX / body.end.scaleX, pose.scaleY / body.end.scaleY, pose.scaleZ / body.end.scaleZ);
  center.copy(vec(Work.center));
  center.set(center.x * growth.x, center.y * growth.y, center.z * growth.z);
  pose.turn(center, 1);
  center.add(pose.position, 1);
  let reach = f32x4.splat(<f32>stray);
  for (let axis = 0; axis < 3; axis++) {
    side.setAxis(axis, min(halves.part(axis) * growth.part(axis), ENDLESS));
    pose.turn(side, 1);
    reach = f32x4.add(reach, f32x4.abs(side.narrow));
  }
  reach = raised(reach, f32x4.splat(0));
  let low = lowered(center.narrow, reach);
  let high = raised(center.narrow, reach);
  if (body.shape === Shape.heightfield) {
    // It is solid all the way down.
    side.set(0, -ENDLESS, 0);
    pose.turn(side, 1);
    low = f32x4.add(low, f32x4.pmin(side.narrow, f32x4.splat(0)));
    high = f32x4.add(high, f32x4.pmax(side.narrow, f32x4.splat(0)));
  }
  box.low = f32x4.pmin(box.low, low);
  box.high = f32x4.pmax(box.high, high);
}

function unbound(box: Bounds): void {
  box.low = f32x4.splat(<f32>-ENDLESS);
  box.high = f32x4.splat(<f32>ENDLESS);
}

/** One that faces along an axis has an end on that side. */
function boundPlane(box: Bounds, body: Body): void {
  const normal = vec(Work.first);
  normal.copy(body.fitted);
  body.end.turn(normal, 1);
  const low = box.low;
  const high = box.high;
  unbound(box);
  if (body.pieces > 0 || normal.magnitude !== 1) return;
  box.low = v128.bitselect(low, box.low, f32x4.eq(normal.narrow, f32x4.splat(-1)));
  box.high = v128.bitselect(high, box.high, f32x4.eq(normal.narrow, f32x4.splat(1)));
}

/** Brings the tree up to date. It is built again only when its bodies have wandered, or outgrown it. */
export function refreshLevel(): void {
  if (level.hasNewMembers) sortIntoBuckets();
  if (!level.isStale) return;
  level.isStale = false;
  if (level.leaves === level.slots && fitTree(level.nodes, level.nodeCount, level.boxes) <= 1.25 * level.looseness)
    return;
  for (let slot = 0; slot < level.slots; slot++) {
    const center = f32x4.mul(f32x4.add(boxAt(slot).low, boxAt(slot).high), f32x4.splat(0.5));
    const hasCenter = f32x4.lt(f32x4.abs(center), f32x4.splat(1e20));
    setItem(level.items, slot, v128.bitselect(center, bodyAt(slot).end.position.narrow, hasCenter));
  }
  level.leaves = level.slots;
  level.nodeCount = buildTree(level.nodes, level.items, level.slots);
  level.looseness = fitTree(level.nodes, level.nodeCount, level.boxes);
  level.nodeSize = level.nodeCount > 1 ? level.looseness / (4 * level.nodeCount) : f64.POSITIVE_INFINITY;
}

function sortIntoBuckets(): void {
  level.hasNewMembers = false;
  memory.fill(level.buckets, 0, ID_BUCKETS << 2);
  for (let slot = 0; slot < level.slots; slot++) {
    const body = bodyAt(slot);
    if (body.shape === Shape.none) continue;
    body.sibling = load<Body | null>(bucketOf(body.id));
    store<Body>(bucketOf(body.id), body);
  }
}
