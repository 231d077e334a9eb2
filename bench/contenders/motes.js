import { ParticleWorld } from 'motes';
import * as S from '../scenes.js';

const keyed = (values) => values.map((value, i) => [i / 2, value]);

export function emitterFor(scene) {
  const bursts = [{ count: scene.perEmitter }];
  if (scene.name === 'galaxy') return { bursts, lifetime: 'forever', modules: [{ type: 'galaxy' }] };
  const nozzle = { type: 'circle', radius: S.NOZZLE_RADIUS };
  const flight = {
    lifetime: scene.lifetime,
    position: [0, S.NOZZLE_HEIGHT, 0],
    speed: S.SPEED,
    spread: S.CONE_DEGREES,
    acceleration: [0, -S.GRAVITY, 0],
    drag: S.DRAG / Math.LN2,
  };
  if (!scene.flows) return { ...flight, bursts, modules: [nozzle] };
  const modules = [
    nozzle,
    { type: 'collision', ground: 0, bounce: S.BOUNCE, radiusScale: 0 },
    { type: 'sizeOverLife', curve: keyed(S.SIZES) },
    { type: 'colorOverLife', gradient: keyed(S.COLORS) },
  ];
  if (scene.name === 'noise') modules.push({ type: 'noise', ...S.NOISE });
  return { ...flight, rate: scene.rate, modules };
}

export function create(scene, world = new ParticleWorld(), emitter = emitterFor(scene)) {
  const definition = { emitters: [emitter] };
  const effects = Array.from({ length: scene.emitters }, (_, seed) => world.add(definition, { seed }));
  const emitters = effects.map((effect) => effect.emitters[0]);
  const restarts = scene.name === 'galaxy';
  const { flows } = scene;
  return {
    world,
    emitters,
    frame() {
      if (restarts) effects[0].restart();
      world.step(S.DT);
      if (flows) for (let i = 0; i < emitters.length; i++) emitters[i].instances();
    },
    forEach(visit) {
      for (const each of emitters) {
        const { count, positionSize, color } = each.instances();
        for (let i = 0; i < count; i++)
          visit(positionSize[4 * i], positionSize[4 * i + 1], positionSize[4 * i + 3], color[4 * i + 1] / 255);
      }
    },
  };
}
