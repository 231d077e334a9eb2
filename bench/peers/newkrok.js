// It has no drag, and simulates inside its vertex buffers, so it fills them in every scene.
import * as N from '@newkrok/three-particles';
import { Scene, Texture, Vector3 } from 'three';
import * as S from '../scenes.js';

/** Functions are the quicker of its two kinds of curve. */
const curveOf = ([first, middle, last]) => ({
  type: N.LifeTimeCurve.EASING,
  scale: 1,
  curveFunction: (t) => (t < 0.5 ? first + 2 * t * (middle - first) : last - 2 * (1 - t) * (last - middle)),
});

function flowFor(scene) {
  const [r, g, b, alpha] = [0, 1, 2, 3].map((channel) => curveOf(S.COLORS.map((color) => color[channel])));
  const ground = {
    position: new Vector3(),
    normal: new Vector3(0, 1, 0),
    mode: N.CollisionPlaneMode.BOUNCE,
    dampen: S.BOUNCE,
  };
  return {
    // It loses each frame's fraction of a birth, so ask for the next whole number, and let the capacity hold it back.
    emission: { rateOverTime: (Math.ceil(scene.rate * S.DT) + 0.01) / S.DT },
    sizeOverLifetime: { isActive: true, lifetimeCurve: curveOf(S.SIZES) },
    colorOverLifetime: { isActive: true, r, g, b },
    opacityOverLifetime: { isActive: true, lifetimeCurve: alpha },
    collisionPlanes: [ground],
    noise: {
      isActive: scene.name === 'noise',
      frequency: S.NOISE.frequency,
      octaves: 1,
      strength: 1,
      positionAmount: 1,
      useRandomOffset: true,
    },
  };
}

export function create(scene) {
  const root = new Scene();
  const time = { now: 1000, delta: S.DT, elapsed: 0 };
  const map = new Texture();
  const geometries = Array.from({ length: scene.emitters }, () => {
    const config = {
      simulationBackend: N.SimulationBackend.CPU,
      simulationSpace: N.SimulationSpace.WORLD,
      map,
      maxParticles: scene.perEmitter,
      duration: 1e5,
      gravity: S.GRAVITY,
      startSpeed: { ...S.SPEED },
      startLifetime: { ...scene.lifetime },
      shape: { shape: N.Shape.CONE, cone: { radius: S.NOZZLE_RADIUS, angle: S.CONE_DEGREES } },
      transform: { position: new Vector3(0, S.NOZZLE_HEIGHT, 0), rotation: new Vector3(-90, 0, 0) },
      ...(scene.flows
        ? flowFor(scene)
        : { emission: { rateOverTime: 0, bursts: [{ time: 0, count: scene.perEmitter }] } }),
    };
    const { instance } = N.createParticleSystem(config, time.now);
    root.add(instance);
    return instance.geometry;
  });
  return {
    frame() {
      time.now += 1000 * S.DT;
      time.elapsed += S.DT;
      N.updateParticleSystems(time);
    },
    buffer: () => geometries[0].attributes.position.array,
    forEach(visit) {
      for (const { attributes } of geometries) {
        for (let i = 0; i < attributes.position.count; i++) {
          const scalar = (offset) => attributes.size.data.array[i * N.SCALAR_STRIDE + offset];
          if (scalar(N.S_IS_ACTIVE))
            visit(attributes.position.getX(i), attributes.position.getY(i), scalar(N.S_SIZE), scalar(N.S_COLOR_G));
        }
      }
    },
  };
}
