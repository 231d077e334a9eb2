// The way out for a particle whose centre is inside a box or a tile grid: the nearest that nothing else blocks.
import { isSolidTile } from './cells';
import { Contact, WHOLE } from './contact';
import { toWorld } from './frames';
import { sweep } from './planes';
import { Body, Shape } from './records';
import { vec, Work } from './scratch';
import { earliest, skinnedRadius, trace } from './trace';

/** The contact is the last that holds the particle. */
export function chooseExit(contact: Contact, body: Body): void {
  const exit = vec(Work.exit);
  const outward = vec(Work.fourth);
  const reach = skinnedRadius();
  contact.part = WHOLE;
  let best = f64.POSITIVE_INFINITY;
  let isBestOpen = false;
  for (let face = 0; face < (body.shape === Shape.box ? 6 : 4); face++) {
    const axis = face >> 1;
    const side = face & 1 ? -1 : 1;
    const distance = depthTowards(body, contact, axis, side) + reach;
    if (distance > 1e20 || (isBestOpen && distance >= best)) continue;
    outward.setAxis(axis, side);
    exit.along(contact.point, outward, distance);
    toWorld(exit, exit, body, trace.closes);
    body.turn(outward, 1);
    const isOpen = !sweep(vec(Work.start), exit) || !opposes(earliest());
    if (isOpen === isBestOpen ? distance >= best : !isOpen) continue;
    best = distance;
    isBestOpen = isOpen;
    contact.normal.setAxis(axis, side);
    contact.gap = -distance;
  }
}

function opposes(other: Contact): bool {
  const body = other.body;
  if (body) body.turn(other.normal, 1);
  return other.normal.dot(vec(Work.fourth)) < -0.5;
}

function depthTowards(body: Body, contact: Contact, axis: i32, side: i32): f64 {
  const at = contact.point.part(axis);
  const size = body.fitted.part(axis);
  if (body.shape === Shape.box) return size - side * at;
  let column = (contact.collider - body.id) % body.columns;
  let row = (contact.collider - body.id) / body.columns;
  while (isSolidTile(body, column, row)) {
    if (axis === 0) column += side;
    else row += side;
  }
  return side * (<f64>((axis === 0 ? column : row) + i32(side < 0)) * size - at);
}
