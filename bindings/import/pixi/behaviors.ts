// Reads version 5's list of behaviours.
import { ordered, type Range } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import type { Recipe } from './recipe.js';
import { burst, chains, readPoint, rectangle, ring, type Shape } from './shapes.js';
import { animations, stills } from './textures.js';
import { constant, readColor, readNumber, readTimeline } from './timeline.js';

/** Of two that set the same thing, the later one here wins, as one that acts every frame does in Pixi. */
const BEHAVIORS: Record<string, (config: Source) => Recipe> = {
  alphaStatic: (config) => ({ alpha: constant(config.get('alpha'), readNumber) }),
  alpha: (config) => ({ alpha: readTimeline(config.get('alpha'), readNumber) }),
  colorStatic: (config) => ({ color: constant(config.get('color'), readColor) }),
  color: (config) => ({ color: readTimeline(config.get('color'), readColor) }),
  scaleStatic: (config) => ({ scale: { factor: range(config, 'min', 'max', 0) } }),
  scale: (config) => ({ scale: { timeline: readTimeline(config.get('scale'), readNumber), factor: factor(config) } }),
  moveSpeedStatic: (config) => ({ movement: { kind: 'steady', source: config, speed: range(config, 'min', 'max') } }),
  moveSpeed: (config) => ({ movement: timed(config) }),
  moveAcceleration: (config) => ({
    movement: {
      kind: 'accelerating',
      source: config,
      speed: range(config, 'minStart', 'maxStart'),
      acceleration: readPoint(config.get('accel')),
      topSpeed: config.get('maxSpeed').number(0, 0),
      facesVelocity: config.get('rotate').boolean(false),
    },
  }),
  movePath: (config) => ({ movement: { ...timed(config), path: config.get('path') } }),
  rotationStatic: (config) => ({ rotation: { source: config, start: range(config, 'min', 'max') } }),
  rotation: (config) => ({
    rotation: {
      source: config,
      start: range(config, 'minStart', 'maxStart'),
      spin: {
        source: config,
        speed: range(config, 'minSpeed', 'maxSpeed'),
        acceleration: config.get('accel').number(0),
      },
    },
  }),
  noRotation: (config) => ({ fixedRotation: config.get('rotation').number(0) }),
  blendMode: (config) => ({ blend: config.get('blendMode') }),
  textureSingle: (config) => ({ art: stills(config.get('texture')) }),
  textureRandom: (config) => ({ art: stills(config.get('textures')) }),
  textureOrdered: (config) => ({ art: stills(config.get('textures'), true) }),
  animatedSingle: (config) => ({ art: animations(config.get('anim')) }),
  animatedRandom: (config) => ({ art: animations(config.get('anims')) }),
  spawnPoint: (config) => {
    config.settle();
    return {};
  },
  spawnBurst: (config) => ({
    shape: burst(config.get('start').number(0), config.get('spacing').number(0), config.get('distance').number(0)),
  }),
  spawnShape: (config) => ({ shape: readShape(config) }),
};

export function readBehaviors(list: Source): Recipe {
  const types = Object.keys(BEHAVIORS);
  const known = list.items().flatMap((source) => {
    const type = source.get('type').oneOf(types);
    if (!type)
      source.drop(`"${source.get('type').text()}" is not one of Pixi's own behaviours. A plugin can stand in.`);
    return type ? [{ source, rank: types.indexOf(type), part: BEHAVIORS[type](source.get('config')) }] : [];
  });

  const recipe: Recipe = {};
  const setters = new Map<string, Source>();
  for (const { source, part } of known.sort((a, b) => a.rank - b.rank)) {
    for (const aspect of Object.keys(part)) {
      setters.get(aspect)?.drop(`left out, since ${source.path} sets the same thing.`);
      setters.set(aspect, source);
    }
    Object.assign(recipe, part);
  }
  return recipe;
}

function range(config: Source, low: string, high: string, least?: number): Range {
  return ordered(config.get(low).number(0, least), config.get(high).number(0, least));
}

function factor(config: Source): Range {
  return ordered(config.get('minMult').number(1, 0), 1);
}

function timed(config: Source) {
  const source = config.get('speed');
  return { kind: 'timed', source, speed: readTimeline(source, readNumber), factor: factor(config) } as const;
}

function readShape(config: Source): Shape | undefined {
  const type = config.get('type').oneOf(['rect', 'torus', 'circle', 'polygonalChain']);
  const data = config.get('data');
  if (type === 'rect') return rectangle(data);
  if (type === 'polygonalChain') return chains(data);
  if (type) {
    const [inner, outer] = [data.get('innerRadius').number(0, 0), data.get('radius').number(undefined, 0)];
    return ring(readPoint(data), inner, outer, data.get('affectRotation').boolean(false));
  }
  config.drop(`"${config.get('type').text()}" is not one of Pixi's own shapes, so particles are born at a point.`);
  return undefined;
}
