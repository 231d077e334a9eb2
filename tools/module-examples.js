// An example of each built-in module for docs/modules.md: its fields and, where it has a picture, the emitter around it.
const cloud = { bursts: [{ count: 12000 }], lifetime: 'forever', size: 0.025 };
const stream = { rate: 5000, lifetime: 3, size: 0.05 };
const gravity = { acceleration: [0, -9.81, 0] };

/**
 * @typedef {object} Example
 * @property {object} fields
 * @property {object[]} [before] Modules that it needs above it.
 * @property {object} [scene]
 * @property {[number, number]} [view]
 */

/** @type {Record<string, Example>} */
export const EXAMPLES = {
  sphere: { fields: { radius: 1, innerRadius: 0.95, hemisphere: true }, scene: cloud },
  box: { fields: { size: [2, 1, 1], surface: true }, scene: cloud },
  circle: { fields: { radius: 1, innerRadius: 0.6, arc: 270 }, scene: cloud },
  cylinder: { fields: { radius: 0.7, innerRadius: 0.65, height: 1.4 }, scene: cloud },
  cone: { fields: { radius: 0.3, innerRadius: 0.25, angle: 30, length: 2 } },
  line: {
    fields: {
      points: [
        [-1, 0],
        [-0.3, 1],
        [0.3, 0],
        [1, 1],
      ],
    },
    scene: cloud,
  },
  grid: { fields: { columns: 8, rows: 1, layers: 8, spacing: 0.25 } },
  shapeFill: {
    fields: {
      distance: [
        [0, 0.2],
        [1, 1],
      ],
    },
    before: [{ type: 'sphere', innerRadius: 1 }],
  },
  launchRange: { fields: { min: [-1, 2, -0.2], max: [1, 3, 0.2] } },
  nozzle: {
    fields: {
      radius: 0.5,
      speed: [
        [0, 1],
        [1, 0.3],
      ],
    },
    before: [{ type: 'circle', radius: 0.5 }],
  },
  mesh: { fields: { positions: [-1, 0, 0, 1, 0, 0, 0, 1.4, 0, 0, 0, 1.4], indices: [0, 1, 2, 0, 3, 1] }, scene: cloud },
  galaxy: {
    fields: { ellipseB: 18, falloff: 0.7 },
    scene: { ...cloud, bursts: [{ count: 40000 }], size: 40 },
    view: [0, 60],
  },
  shapeTransform: {
    fields: { scale: [1, 0.4, 0.4], axis: [0, 0, 1], angle: 30 },
    before: [{ type: 'sphere' }],
    scene: cloud,
  },
  launchAngle: {
    fields: { axis: [0, 0, 1], angle: { min: 0, max: 360 }, evenlySpaced: true },
    scene: { bursts: [{ count: 9, cycles: 'forever', interval: 0.02 }], loop: true, speed: 1, size: 0.05 },
  },
  force: {
    fields: {
      force: [6, 0, 0],
      curve: [
        [0, 1],
        [1, -2],
      ],
    },
    scene: { ...stream, speed: 2, spread: 8 },
  },
  attractor: {
    fields: { position: [2, 0, 0], strength: 12, killRadius: 0.2 },
    scene: { ...stream, speed: 5, spread: 6, drag: 0.7 },
    view: [0, 0],
  },
  airResistance: { fields: { coefficient: 0.4 } },
  homing: { fields: { target: [3, 1, 0], delay: 0.3, arriveIn: 1.2, killRadius: 0.1 } },
  killZone: { fields: { shape: 'plane', position: [0, -1, 0], axes: 'world' } },
  wrap: { fields: { size: [20, 10, 20] } },
  vortex: {
    fields: { strength: 12, pull: 25 },
    scene: { ...stream, position: [0.1, 0, 0], speed: 1, spread: 8, acceleration: [0, 3, 0], drag: 3 },
  },
  velocityOverLife: {
    fields: {
      x: [
        [0, 4],
        [0.5, -4],
        [1, 4],
      ],
      multiplier: [
        [0, 1.5],
        [1, 0.3],
      ],
    },
    scene: { ...stream, speed: 3, spread: 4 },
  },
  orbit: { fields: { speed: 360 }, scene: { ...stream, position: [1, 0, 0], speed: 0.8, spread: 4 } },
  noise: {
    fields: { strength: 12, frequency: 0.4, octaves: 2 },
    before: [{ type: 'box', size: [0, 5, 0] }],
    scene: { ...stream, rate: 25000, lifetime: 4, size: 0.03, acceleration: [16, 0, 0], drag: 12 },
    view: [0, 0],
  },
  speedLimit: { fields: { limit: 4, damping: 0.1 } },
  speedOverLife: {
    fields: {
      curve: [
        [0, 8],
        [0.3, 1],
        [1, 0],
      ],
    },
  },
  path: {
    fields: { speed: 2, length: 6 },
    scene: { ...stream, direction: [1, 0, 0], speed: 1, spread: 6 },
    view: [0, 90],
  },
  collision: {
    fields: { ground: 0, bounce: 0.7, friction: 0.1 },
    scene: { ...stream, ...gravity, position: [0, 2, 0], direction: [1, 0.5, 0], speed: 2, spread: 4 },
    view: [0, 0],
  },
  faceVelocity: { fields: { angle: -90 } },
  rotationBySpeed: {
    fields: {
      curve: [
        [0, 0],
        [1, 45],
      ],
      maxSpeed: 20,
    },
  },
  spinOverLife: { fields: { curve: { min: -90, max: 90 } } },
  sizeOverLife: {
    fields: {
      curve: [
        [0, 0],
        [0.2, 1],
        [1, 0],
      ],
    },
  },
  colorOverLife: {
    fields: {
      gradient: [
        [0, '#ffe080'],
        [1, '#ff3000'],
      ],
      alpha: [
        [0.7, 1],
        [1, 0],
      ],
    },
  },
  sizeBySpeed: {
    fields: {
      curve: [
        [0, 0.2],
        [1, 1],
      ],
      maxSpeed: 6,
    },
  },
  colorBySpeed: {
    fields: {
      gradient: [
        [0, '#c02000'],
        [1, '#fff0c0'],
      ],
      minSpeed: 1,
      maxSpeed: 8,
    },
  },
  textureSheet: { fields: { columns: 4, rows: 4, fps: 24, randomStart: true } },
  trail: {
    fields: {
      lifetime: 0.4,
      width: [
        [0, 1],
        [1, 0],
      ],
    },
  },
  subEmitter: { fields: { on: 'collision', emitter: 'sparks', count: 12, alignToNormal: true } },
};
