import { beginForesight } from './foresight';
import { level, numbersFrom } from './records';
import { vec, Work } from './scratch';
import { sweepSolids } from './sweep';
import { earliest, Seeking, trace } from './trace';
import { bodyWalk, triangleWalk } from './walk';

/**
 * The level's numbers are an origin, a unit direction and a greatest distance. On a hit they become the point, the
 * normal, the distance and the collider.
 */
export function castRay(layerMask: u32): bool {
  if (level.nodeCount === 0) return false;
  const start = vec(Work.start);
  const end = vec(Work.end);
  const rest = numbersFrom(6);
  start.copy(numbersFrom(0));
  end.along(start, numbersFrom(3), rest.x);
  trace.seeking = Seeking.sight;
  trace.layerMask = layerMask;
  trace.opens = trace.closes = 1;
  trace.radius = 0;
  trace.slack = 1e-10 * (start.magnitude + 1);
  trace.held = 0;
  beginForesight(false);
  bodyWalk().forget();
  triangleWalk().forget();
  const hit = earliest();
  hit.share = 2;
  sweepSolids(start, end);
  const body = hit.body;
  if (hit.share > 1 || !body) return false;
  rest.set(hit.share * rest.x, hit.collider, 0);
  numbersFrom(0).add(numbersFrom(3), rest.x);
  body.turn(hit.normal, 1);
  numbersFrom(3).copy(hit.normal);
  return true;
}
