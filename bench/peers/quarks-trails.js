import { MeshBasicMaterial, Scene } from 'three';
import * as Q from 'three.quarks';

const constant = (value) => new Q.ConstantValue(value);

/** It lays a point in each frame, so `points` also sets how long a trail is. */
export function create({ count, points, dt, speed, gravity }) {
  const batcher = new Q.BatchedRenderer();
  const system = new Q.ParticleSystem({
    material: new MeshBasicMaterial(),
    renderMode: Q.RenderMode.Trail,
    rendererEmitterSettings: { startLength: constant(points), followLocalOrigin: false },
    worldSpace: true,
    looping: false,
    emissionOverTime: constant(0),
    emissionBursts: [{ time: 0, count: constant(count), cycle: 1, interval: 1, probability: 1 }],
    shape: new Q.PointEmitter(),
    startLife: constant(1e4),
    startSpeed: constant(speed),
    behaviors: [
      new Q.ApplyForce(new Q.Vector3(0, -1, 0), constant(gravity)),
      new Q.WidthOverLength(new Q.PiecewiseBezier([[new Q.Bezier(1, 2 / 3, 1 / 3, 0), 0]])),
    ],
  });
  new Scene().add(batcher, system.emitter);
  batcher.addSystem(system);
  return {
    frame: () => batcher.update(dt),
    countLinks: () => batcher.batches[0].geometry.drawRange.count / 6,
  };
}
