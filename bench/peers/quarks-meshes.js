import { Scene } from 'three';
import * as Q from 'three.quarks';

const constant = (value) => new Q.ConstantValue(value);

export function create({ count, dt, speed, gravity, spin, geometry, material }) {
  const batcher = new Q.BatchedRenderer();
  const axis = new Q.Vector3(1, 2, 3).normalize();
  const radians = (spin * Math.PI) / 180;
  const system = new Q.ParticleSystem({
    material,
    instancingGeometry: geometry,
    renderMode: Q.RenderMode.Mesh,
    worldSpace: true,
    looping: false,
    emissionOverTime: constant(0),
    emissionBursts: [{ time: 0, count: constant(count), cycle: 1, interval: 1, probability: 1 }],
    shape: new Q.PointEmitter(),
    startLife: constant(1e4),
    startSpeed: constant(speed),
    startRotation: new Q.RandomQuatGenerator(),
    behaviors: [
      new Q.ApplyForce(new Q.Vector3(0, -1, 0), constant(gravity)),
      new Q.Rotation3DOverLife(new Q.AxisAngleGenerator(axis, new Q.IntervalValue(-radians, radians))),
    ],
  });
  new Scene().add(batcher, system.emitter);
  batcher.addSystem(system);
  return {
    frame: () => batcher.update(dt),
    countDrawn: () => batcher.batches[0].geometry.instanceCount,
    firstTurn: () => batcher.batches[0].geometry.attributes.rotation.array[0],
  };
}
