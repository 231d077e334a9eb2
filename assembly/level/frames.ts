// Between the world and a body's own frame, at some share of the world's step. The frame has the body's scale at the
// end of the step, so a body that grows sees the world shrink.
import { Pose } from './pose';
import { Body } from './records';
import { sparePose } from './scratch';
import { Vec } from './vec';

/** Good until the next call. @inline */
export function poseAt(body: Body, share: f64): Pose {
  return !body.isMoving || share === 1 ? body.end : share === 0 ? body.start : blended(body, share);
}

function blended(body: Body, share: f64): Pose {
  sparePose().blend(body.start, body.end, share);
  return sparePose();
}

/** @inline */
export function toBody(out: Vec, point: Vec, body: Body, share: f64): void {
  if (body.isMoving) toMovingBody(out, point, body, share);
  else toStillBody(out, point, body);
}

function toMovingBody(out: Vec, point: Vec, body: Body, share: f64): void {
  const pose = poseAt(body, share);
  out.difference(point, pose.position);
  pose.turn(out, -1);
  if (body.pieces) rescale(out, body.end, pose);
}

/** @inline */
export function toStillBody(out: Vec, point: Vec, body: Body): void {
  out.difference(point, body.end.position);
  body.turn(out, -1);
}

export function toWorld(out: Vec, point: Vec, body: Body, share: f64): void {
  const pose = poseAt(body, share);
  out.copy(point);
  if (body.pieces) rescale(out, pose, body.end);
  pose.turn(out, 1);
  out.add(pose.position, 1);
}

function rescale(point: Vec, to: Pose, from: Pose): void {
  point.x *= to.scaleX / from.scaleX;
  point.y *= to.scaleY / from.scaleY;
  point.z *= to.scaleZ / from.scaleZ;
}

/** From the coordinates that a mesh or a heightfield was given in, to its body's frame. @inline */
export function stretch(point: Vec, body: Body): void {
  point.set(
    (point.x + body.shearXY * point.y + body.shearXZ * point.z) * body.end.scaleX,
    (point.y + body.shearYZ * point.z) * body.end.scaleY,
    point.z * body.end.scaleZ,
  );
}

export function unstretch(out: Vec, point: Vec, body: Body): void {
  const z = point.z / body.end.scaleZ;
  const y = point.y / body.end.scaleY - body.shearYZ * z;
  out.set(point.x / body.end.scaleX - body.shearXY * y - body.shearXZ * z, y, z);
}

/** Half the box round a ball of radius 1, in the coordinates that a mesh was given in. @inline */
export function unitReach(body: Body): v128 {
  const z = 1 / abs(body.end.scaleZ);
  const y = 1 / body.end.scaleY + abs(body.shearYZ) * z;
  const x = 1 / body.end.scaleX + abs(body.shearXY) * y + abs(body.shearXZ) * z;
  return f32x4(<f32>x, <f32>y, <f32>z, 0);
}
