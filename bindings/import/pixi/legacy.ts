// Reads the formats from before version 5, as the library's own upgrade understands them.
import { isLevel } from '../toolkit/keys.js';
import { ordered, type Range, scaled } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import type { Movement, Recipe } from './recipe.js';
import { burst, chains, readPoint, rectangle, ring, type Shape } from './shapes.js';
import { readColor, readNumber, readTimeline } from './timeline.js';

export function readLegacy(config: Source): Recipe {
  const [alpha, color, scale] = [config.get('alpha'), config.get('color'), config.get('scale')];
  const noRotation = config.get('noRotation').boolean(false);
  const [start, spin] = [config.get('startRotation'), config.get('rotationSpeed')];
  return {
    alpha: alpha.isGiven ? readTimeline(alpha, readNumber) : undefined,
    color: color.isGiven ? readTimeline(color, readColor) : undefined,
    scale: scale.isGiven
      ? { timeline: readTimeline(scale, readNumber), factor: factor(config, scale, 'minimumScaleMultiplier') }
      : undefined,
    movement: readMovement(config, noRotation),
    rotation: {
      source: start,
      start: range(start),
      spin: { source: spin, speed: range(spin), acceleration: config.get('rotationAcceleration').number(0) },
    },
    fixedRotation: noRotation ? 0 : undefined,
    blend: config.get('blendMode'),
    shape: readShape(config),
  };
}

function range(source: Source): Range {
  return ordered(source.get('min').number(0), source.get('max').number(0));
}

/** The multiplier is inside a pair of start and end, but beside a list. */
function factor(config: Source, value: Source, name: string): Range {
  return ordered((value.has('list') ? config : value).get(name).number(1, 0), 1);
}

function readMovement(config: Source, noRotation: boolean): Movement {
  const source = config.get('speed');
  const speed = source.isGiven ? readTimeline(source, readNumber) : { source, keys: [[0, [0]] as const] };
  const multiplier = factor(config, source, 'minimumSpeedMultiplier');
  const start = scaled(multiplier, speed.keys[0][1][0]);
  const acceleration = readPoint(config.get('acceleration'));
  const topSpeed = config.get('maxSpeed').number(0, 0);
  const extra = config.get('extraData');
  if (extra.isGiven && !extra.has('path'))
    extra.drop('this is for a particle class of your own. A plugin can stand in.');
  const path = extra.has('path') ? extra.get('path') : undefined;

  if (acceleration.some(Boolean)) {
    if (!isLevel(speed.keys)) source.drop('with an acceleration only the starting speed counts, as in Pixi.');
    path?.drop('an acceleration takes the place of the path, as in Pixi.');
    return { kind: 'accelerating', source, speed: start, acceleration, topSpeed, facesVelocity: !noRotation };
  }
  if (topSpeed > 0) config.get('maxSpeed').drop('it does nothing without an acceleration, as in Pixi.');
  if (path?.value) return { kind: 'timed', source, speed, factor: multiplier, path };
  if (isLevel(speed.keys)) return { kind: 'steady', source, speed: start };
  return { kind: 'timed', source, speed, factor: multiplier };
}

function readShape(config: Source): Shape | undefined {
  const source = config.get('spawnType');
  const type = source.oneOf(['point', 'rect', 'circle', 'ring', 'burst', 'polygonalChain'], 'point');
  if (type === 'rect') return rectangle(config.get('spawnRect'));
  if (type === 'polygonalChain') return chains(config.get('spawnPolygon'));
  if (type === 'burst') return burst(config.get('angleStart').number(0), config.get('particleSpacing').number(0), 0);
  if (type === 'circle' || type === 'ring') {
    const circle = config.get('spawnCircle');
    const inner = type === 'ring' ? circle.get('minR').number(0, 0) : 0;
    return ring(readPoint(circle), inner, circle.get('r').number(undefined, 0), type === 'ring');
  }
  if (!type) source.drop("this is not one of Pixi's spawn types, so particles are born at a point.");
  return undefined;
}
