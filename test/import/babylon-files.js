// Builds systems with Babylon.js' own classes, and saves them as it does.
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import { generator } from '../modules/support.js';
import { withScene } from './babylon-library.js';

export function saved(setUp) {
  return withScene((scene) => {
    const system = new ParticleSystem('system', 100000, scene);
    setUp(system, scene);
    return JSON.parse(JSON.stringify(system.serialize()));
  });
}

export const SHAPES = [
  'Box',
  'Point',
  'Sphere',
  'DirectedSphere',
  'Hemispheric',
  'Cylinder',
  'DirectedCylinder',
  'Cone',
  'DirectedCone',
];

/** A system of settings that all import without a warning. The seed also picks its shape. */
export function randomSystem(seed) {
  const random = generator(seed * 7919 + 1);
  const from = (low, high) => low + (high - low) * random();
  const sometimes = (chance = 0.4) => random() < chance;
  const vector = (reach) => new Vector3(from(-reach, reach), from(-reach, reach), from(-reach, reach));
  const color = () => new Color4(random(), random(), random(), random());
  const range = (system, name, low, high) => {
    [system[`min${name}`], system[`max${name}`]] = [from(low, high), from(low, high)].sort((a, b) => a - b);
  };
  const keys = (add, ...ends) => {
    for (const t of ends.length > 0 ? ends : [sometimes() ? 0.2 : 0, from(0.3, 0.7), sometimes() ? 0.9 : 1]) add(t);
  };
  // A colour or a size whose first key is late gets a warning.
  const fromBirth = (t) => (t === 0.2 ? 0 : t);
  return saved((system) => {
    const [radius, randomizer] = [from(0.2, 2), sometimes() ? random() : 0];
    const directions = [vector(2), vector(2)];
    const shape = SHAPES[seed % SHAPES.length];
    const emitter = system[`create${shape}Emitter`](
      ...{
        Box: [...directions, vector(1), vector(1)],
        Point: sometimes() ? [directions[0], directions[0]] : directions,
        Sphere: [radius, random()],
        DirectedSphere: [radius, ...directions],
        Hemispheric: [radius, random()],
        Cylinder: [radius, from(0, 2), random()],
        DirectedCylinder: [radius, from(0, 2), random(), ...directions],
        Cone: [radius, from(0.5, 3)],
        DirectedCone: [radius, from(0.5, 3), ...directions],
      }[shape],
    );
    emitter.directionRandomizer = randomizer;
    if (/Cone/.test(shape))
      Object.assign(emitter, { radiusRange: random(), heightRange: random(), emitFromSpawnPointOnly: sometimes(0.2) });
    system.updateSpeed = from(0.01, 0.025);
    Object.assign(system, {
      emitRate: from(9000, 12000),
      emitter: vector(3),
      isLocal: sometimes(),
      color1: color(),
      color2: color(),
      colorDead: color(),
    });
    range(system, 'LifeTime', 0.4, 1);
    range(system, 'EmitPower', 1, 5);
    range(system, 'Size', 0.1, 1);
    if (sometimes()) for (const name of ['ScaleX', 'ScaleY']) range(system, name, 0.5, 3);
    if (sometimes(0.6)) system.gravity = vector(8);
    if (sometimes()) system.worldOffset = vector(2);
    if (sometimes()) keys((t) => system.addColorGradient(fromBirth(t), color()));
    if (sometimes()) keys((t) => system.addSizeGradient(fromBirth(t), from(0.1, 2)));
    if (sometimes()) keys((t) => system.addVelocityGradient(t, from(0.2, 2)));
    if (sometimes()) keys((t) => system.addDragGradient(t, from(0, 0.8)));
    if (sometimes(0.2)) system.startDelay = 100;
    else if (sometimes(0.25)) Object.assign(system, { preWarmCycles: 100, preWarmStepOffset: 0.25 });
    if (sometimes(0.15)) system._capacity = 4000;
    // A full system that is prewarmed gets a warning.
    if (system._capacity === 4000) system.preWarmCycles = 0;
    if (sometimes()) {
      system.targetStopDuration = from(0.5, 1);
      if (sometimes()) keys((t) => system.addEmitRateGradient(t, from(6000, 14000)));
      if (sometimes()) keys((t) => system.addStartSizeGradient(t, from(0.5, 2)));
      if (sometimes()) keys((t) => system.addLifeTimeGradient(t, from(0.4, 1)), 0, 1);
    } else if (sometimes(0.2)) system.manualEmitCount = 5000;
  });
}
