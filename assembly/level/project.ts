// The nearest point, or velocity, that is outside all the planes that hold a particle.
import { Contact, contactAt } from './contact';
import { vec, Work } from './scratch';
import { trace } from './trace';
import { Vec } from './vec';

/** Planes whose normals differ by less than the root of this are parallel. */
const PARALLEL: f64 = 1e-12;

/** A wedge may shoot a particle out this many times as far as it closes. Past that, the particle is crushed. */
const SQUEEZE: f64 = 8;

let isVelocity: bool = false;
let tolerance: f64 = 0;

/** Where surfaces leave no room, it first stays as deep in each as it began, and then the lowest in rank gives way. */
export function projectPosition(out: Vec, goal: Vec): void {
  isVelocity = false;
  tolerance = trace.slack / 256;
  let furthest = trace.held > 1 ? goal.distanceTo(vec(Work.start)) + trace.slack : 0;
  for (let index = 0; index < trace.held; index++) {
    const contact = contactAt(index);
    furthest += SQUEEZE * (contact.carry.magnitude + abs(contact.gap));
  }
  for (let isEased = false; !project(out, goal, furthest); isEased = true) {
    if (isEased) weakest().hasGivenWay = true;
    else ease();
  }
  for (let index = 0; index < trace.held; index++) {
    const contact = contactAt(index);
    contact.isActive = !contact.hasGivenWay && contact.facing.dot(out) - contact.height <= trace.slack / 4;
  }
}

/** Only the planes that the particle ends on count. */
export function projectVelocity(out: Vec, goal: Vec): void {
  isVelocity = true;
  let furthest = goal.magnitude;
  for (let index = 0; index < trace.held; index++) furthest += SQUEEZE * abs(contactAt(index).speed);
  tolerance = 1e-12 * furthest;
  if (!project(out, goal, furthest)) out.set(0, 0, 0);
}

function ease(): void {
  for (let index = 0; index < trace.held; index++) {
    const contact = contactAt(index);
    if (contact.gap >= 0) continue;
    contact.height += contact.gap;
    contact.gap = 0;
  }
}

/** Of those that the last try was stuck on. */
let blamed: u32 = 0;

function weakest(): Contact {
  let found = contactAt(ctz(blamed));
  for (let rest = blamed; rest; rest &= rest - 1)
    if (contactAt(ctz(rest)).rank <= found.rank) found = contactAt(ctz(rest));
  return found;
}

/** How far a vector is on the wrong side of a plane. @inline */
function excess(contact: Contact, vector: Vec): f64 {
  return (isVelocity ? contact.speed : contact.height) - contact.facing.dot(vector);
}

/** @inline */
function binds(contact: Contact): bool {
  return isVelocity ? contact.isActive : !contact.hasGivenWay;
}

/** @inline */
function breaks(contact: Contact, vector: Vec): bool {
  return binds(contact) && excess(contact, vector) > tolerance;
}

/** Takes the planes in turn. When one is broken, the answer so far lies on it, which leaves a smaller problem. */
function project(out: Vec, goal: Vec, furthest: f64): bool {
  const onPlane = vec(Work.projectA);
  const onLine = vec(Work.projectB);
  const across = vec(Work.projectC);
  const line = vec(Work.projectD);
  let binding: u32 = 0;
  out.copy(goal);
  for (let i = 0; i < trace.held; i++) {
    const first = contactAt(i);
    if (!breaks(first, out)) continue;
    onPlane.along(goal, first.facing, excess(first, goal));
    out.copy(onPlane);
    binding = 1 << i;
    for (let j = 0; j < i; j++) {
      const second = contactAt(j);
      if (!breaks(second, out)) continue;
      binding = blamed = (1 << i) | (1 << j);
      across.along(second.facing, first.facing, -second.facing.dot(first.facing));
      const gain = across.dot(across);
      if (gain < PARALLEL) {
        if (second.facing.dot(first.facing) < 0) return false;
        out.add(second.facing, excess(second, out));
        continue;
      }
      onLine.along(onPlane, across, excess(second, onPlane) / gain);
      line.cross(first.facing, second.facing);
      if (!slideAlongLine(out, j, gain)) return false;
      binding = blamed;
    }
  }
  blamed = binding;
  return (binding & (binding - 1)) === 0 || out.distanceTo(goal) <= furthest;
}

/** Moves along the line that two planes share, as little as the first `count` allow. Adds those that stop it to `blamed`. */
function slideAlongLine(out: Vec, count: i32, gain: f64): bool {
  const onLine = vec(Work.projectB);
  const line = vec(Work.projectD);
  const pair = blamed;
  out.copy(onLine);
  let stop: u32 = 0;
  let way: f64 = 0;
  for (let k = 0; k < count; k++) {
    const third = contactAt(k);
    if (!breaks(third, out)) continue;
    const slope = line.dot(third.facing);
    blamed = pair | stop | (1 << k);
    if (slope * slope < PARALLEL * gain || slope * way < 0) return false;
    stop = 1 << k;
    out.along(onLine, line, excess(third, onLine) / slope);
    way = slope;
  }
  // The move may have broken a plane that held before it.
  for (let k = 0; k < count && stop; k++) {
    blamed = pair | stop | (1 << k);
    if (stop !== 1 << k && breaks(contactAt(k), out)) return false;
  }
  blamed = pair | stop;
  return true;
}
