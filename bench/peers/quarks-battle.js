// The battle in three.quarks. It has no sorting, culling or colliders, so its sparks hit only the ground.
import { AdditiveBlending, Group, MeshBasicMaterial, NormalBlending, Scene, Texture } from 'three';
import * as Q from 'three.quarks';
import { cast, moduleOf, rgbaOf } from '../battle/cast.js';
import { rangeOf } from '../battle/expected.js';
import { DT } from '../scenes.js';
import { between, constant, floor } from './quarks.js';

const materials = {};

function materialFor({ texture, blend }) {
  const blending = blend === 'additive' ? AdditiveBlending : NormalBlending;
  materials[`${texture} ${blend}`] ??= new MeshBasicMaterial({ map: new Texture(), blending, transparent: true });
  return materials[`${texture} ${blend}`];
}

function curveOf(keys) {
  const line = (from, to) => new Q.Bezier(from, (2 * from + to) / 3, (from + 2 * to) / 3, to);
  return new Q.PiecewiseBezier(keys.slice(1).map(([, value], i) => [line(keys[i][1], value), keys[i][0]]));
}

function gradientOf(keys) {
  const colors = keys.map(([t, hex]) => [new Q.Vector3(...rgbaOf(hex)), t]);
  return new Q.Gradient(
    colors,
    keys.map(([t, hex]) => [rgbaOf(hex)[3], t]),
  );
}

function behaviorsFor(emitter) {
  const { acceleration, drag } = emitter;
  const [sizes, colors, trail, collision] = ['sizeOverLife', 'colorOverLife', 'trail', 'collision'].map((type) =>
    moduleOf(emitter, type),
  );
  return [
    acceleration && new Q.ApplyForce(new Q.Vector3(...acceleration), constant(1)),
    drag && new Q.LimitSpeedOverLife(constant(0), drag / 20),
    sizes && new Q.SizeOverLife(curveOf(sizes.curve)),
    colors && new Q.ColorOverLife(gradientOf(colors.gradient)),
    trail && new Q.WidthOverLength(curveOf(trail.width)),
    collision && new Q.ApplyCollision(floor, collision.bounce),
  ].filter(Boolean);
}

function lookOf(emitter) {
  const trail = moduleOf(emitter, 'trail');
  if (trail)
    return {
      renderMode: Q.RenderMode.Trail,
      rendererEmitterSettings: { startLength: constant(trail.points), followLocalOrigin: true },
    };
  return emitter.render.mode === 'stretched'
    ? { renderMode: Q.RenderMode.StretchedBillBoard, rendererEmitterSettings: { speedFactor: 0.3, lengthFactor: 1 } }
    : {};
}

function systemFor(emitter) {
  const { rate = 0, bursts = [], duration, lifetime, speed = 0, size, spread = 0, render } = emitter;
  const radius = moduleOf(emitter, 'circle')?.radius ?? 1e-3;
  return new Q.ParticleSystem({
    material: materialFor(render),
    worldSpace: true,
    looping: rate > 0 && !duration,
    duration: duration ?? (rate > 0 ? 5 : 0.1),
    emissionOverTime: constant(rate),
    emissionBursts: bursts.map(({ count }) => ({ time: 0, count: constant(count), cycle: 1, probability: 1 })),
    shape: new Q.ConeEmitter({ radius, angle: (spread * Math.PI) / 180 }),
    startLife: between(rangeOf(lifetime)),
    startSpeed: between(rangeOf(speed)),
    startSize: between(rangeOf(size)),
    behaviors: behaviorsFor(emitter),
    ...lookOf(emitter),
  });
}

export function create() {
  const batcher = new Q.BatchedRenderer();
  const scene = new Scene().add(batcher);
  const makeActor = (emitters) => {
    const systems = emitters.map(systemFor);
    const node = new Group().add(...systems.map(({ emitter }) => emitter.rotateX(-Math.PI / 2)));
    scene.add(node);
    for (const system of systems) {
      batcher.addSystem(system);
      system.pause();
    }
    return {
      setPosition: (x, y, z) => node.position.set(x, y, z),
      start() {
        for (const system of systems) system.restart();
      },
      count: () => systems.reduce((sum, { particleNum }) => sum + particleNum, 0),
    };
  };
  return cast(makeActor, () => {
    scene.updateMatrixWorld();
    batcher.update(DT);
  });
}
