import { MeshBasicMaterial, Scene } from 'three';
import * as Q from 'three.quarks';
import * as S from '../scenes.js';

export const between = ({ min, max }) => new Q.IntervalValue(min, max);
export const constant = (value) => new Q.ConstantValue(value);
const everyAxis = (value) => new Q.Vector3(value, value, value);

/** The library reflects velocities, and leaves finding the surface to its user. */
export const floor = {
  resolve(position, normal) {
    const isBelow = position.y < 0;
    if (isBelow) {
      position.y = 0;
      normal.set(0, 1, 0);
    }
    return isBelow;
  },
};

function behaviorsFor(scene) {
  // It has no drag of its own; damping towards a speed limit of 0 comes to the same.
  const behaviors = [
    new Q.ApplyForce(new Q.Vector3(0, -1, 0), constant(S.GRAVITY)),
    new Q.LimitSpeedOverLife(constant(0), S.DRAG / 20),
  ];
  if (scene.name === 'noise')
    behaviors.push(
      new Q.TurbulenceField(everyAxis(1 / S.NOISE.frequency), 1, everyAxis(S.NOISE.strength), everyAxis(0.1)),
    );
  if (!scene.flows) return behaviors;
  const [first, middle, last] = S.SIZES;
  const handle = (8 * middle - first - last) / 6;
  const colors = S.COLORS.map((rgba, i) => [new Q.Vector3(...rgba), i / 2]);
  const alphas = S.COLORS.map((rgba, i) => [rgba[3], i / 2]);
  behaviors.push(
    new Q.SizeOverLife(new Q.PiecewiseBezier([[new Q.Bezier(first, handle, handle, last), 0]])),
    new Q.ColorOverLife(new Q.Gradient(colors, alphas)),
    new Q.ApplyCollision(floor, S.BOUNCE),
  );
  return behaviors;
}

export function create(scene) {
  const batcher = new Q.BatchedRenderer();
  const root = new Scene().add(batcher);
  const material = new MeshBasicMaterial();
  const burst = { time: 0, count: constant(scene.perEmitter), cycle: 1, interval: 1, probability: 1 };
  const systems = [];
  while (systems.length < scene.emitters) {
    const system = new Q.ParticleSystem({
      material,
      worldSpace: true,
      looping: scene.flows,
      duration: 5,
      emissionOverTime: constant(scene.rate),
      emissionBursts: scene.flows ? [] : [burst],
      shape: new Q.ConeEmitter({ radius: S.NOZZLE_RADIUS, angle: (S.CONE_DEGREES * Math.PI) / 180 }),
      startLife: between(scene.lifetime),
      startSpeed: between(S.SPEED),
      startSize: constant(1),
      behaviors: behaviorsFor(scene),
    });
    root.add(system.emitter.translateY(S.NOZZLE_HEIGHT).rotateX(-Math.PI / 2));
    batcher.addSystem(system);
    systems.push(system);
  }
  return {
    // Updating a system by itself skips the vertex buffers, which `ballistic` does not ask for.
    frame: () => (scene.flows ? batcher : systems[0]).update(S.DT),
    buffer: scene.flows ? () => batcher.batches[0].geometry.attributes.offset.array : undefined,
    forEach(visit) {
      for (const { particles, particleNum } of systems) {
        for (const { position, size, color } of particles.slice(0, particleNum))
          visit(position.x, position.y, size.x, color.y);
      }
    },
  };
}
