// Builds effects with three.quarks' own classes, and saves them as it does.
import { AdditiveBlending, Group, MeshBasicMaterial } from 'three';
import * as Q from 'three.quarks';

export const constant = (value) => new Q.ConstantValue(value);
export const between = (a, b) => new Q.IntervalValue(a, b);
export const bezier = (...points) => new Q.PiecewiseBezier([[new Q.Bezier(...points), 0]]);
export const vector = (x, y, z) => new Q.Vector3(x, y, z);
export const rgba = (r, g, b, a = 1) => new Q.Vector4(r, g, b, a);
export const burst = (count, time = 0) => ({ time, count: constant(count), cycle: 3, interval: 0.1, probability: 1 });

export function gradient(from, to, alpha = 0.2) {
  return new Q.Gradient(
    [
      [vector(...from), 0.2],
      [vector(...to), 0.7],
    ],
    [
      [1, 0],
      [alpha, 1],
    ],
  );
}

export function system(settings) {
  return new Q.ParticleSystem({
    looping: false,
    startLife: between(0.6, 1),
    startSpeed: between(2, 4),
    startSize: between(0.1, 0.3),
    emissionOverTime: constant(0),
    emissionBursts: [burst(4000)],
    shape: new Q.ConeEmitter({ radius: 0.5, angle: 0.7 }),
    material: new MeshBasicMaterial({ transparent: true, blending: AdditiveBlending }),
    ...settings,
  });
}

/** @param place - Moves the group, and each emitter in it. */
export function saved(systems, place = () => {}) {
  const group = new Group().add(...systems.map(({ emitter }) => emitter));
  for (const object of [group, ...group.children]) place(object);
  group.updateMatrixWorld(true);
  return JSON.parse(JSON.stringify(group.toJSON()));
}

export function askew(object) {
  object.position.set(1, -2, 0.5);
  object.rotation.set(0.4, -1.1, 0.7);
  object.scale.setScalar(1.3);
}
