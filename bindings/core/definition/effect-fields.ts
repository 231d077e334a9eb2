// The effect format. Types, checks, defaults, the JSON Schema and editors all derive from these fields.
import {
  bindable,
  boolean,
  choice,
  curve,
  either,
  type Field,
  type Fields,
  json,
  list,
  number,
  object,
  optional,
  orWord,
  record,
  required,
  startColor,
  string,
  value,
  vector,
} from '../checks/fields.js';
import { MAX_BURSTS, MAX_EMITTERS, MAX_MODULES, MAX_PARAMS } from '../checks/limits.js';
import { fold } from '../checks/spelling.js';
import { ACCELERATION, ANGLE, LENGTH, SHARE, SPIN } from '../modules/shared-fields.js';
import { poseFields, shapeRenderFields } from './pose-fields.js';

export const FORMAT_VERSION = 1;

const SECONDS = { unit: 's', min: 0, slider: [0, 10] } as const;
/** Far enough above the clock's nanosecond for moments to stay apart. */
const PERIOD = { ...SECONDS, min: 1e-6 } as const;
const PARTICLES = { unit: 'particles', min: 0, integer: true, slider: [0, 1000] } as const;

export const burstFields = {
  time: number(0, "When in each loop it first fires. A cycle at or past the emitter's duration never does.", SECONDS),
  count: required(
    value(0, 'Births each time that it fires. A range is drawn each time, and a curve runs over the loop.', PARTICLES),
  ),
  cycles: orWord(
    number(1, 'How many times it fires in a loop. "forever" goes on to the end of the loop.', {
      unit: 'times',
      min: 1,
      integer: true,
      slider: [1, 20],
    }),
    'forever',
  ),
  interval: number(1, 'The time from one cycle to the next.', PERIOD),
  probability: number(1, 'The chance that each cycle fires. It fires whole or not at all.', SHARE),
};

export const renderFields = {
  texture: optional(
    either(
      string(
        '',
        'A URL relative to the page, a name such as "builtin:smoke", or a list from which each particle picks. Without one, a soft disc.',
      ),
      list(string('', ''), [], '', { maxItems: 256 }),
    ),
  ),
  blend: choice(
    'alpha',
    ['alpha', 'additive', 'multiply', 'screen'],
    'Cover what is behind (smoke), add light to it (fire), darken it, or lighten it gently.',
  ),
  mode: choice(
    'billboard',
    ['billboard', 'stretched', 'flat', 'upright', 'oriented', 'mesh', 'ribbon', 'none'],
    'Face the camera, also stretch along the velocity, lie in the XZ plane, turn only about Y, take its orientation, be a mesh, join up in birth order, or not be drawn.',
  ),
  stretch: number(0.05, 'When stretched, a sprite is longer by the distance that it covers in this time.', {
    ...SECONDS,
    slider: [0, 0.5],
  }),
  edge: optional(
    vector([0, -1, 0], "A ribbon spans this from each particle, in the effect's frame at its birth, times its size.", {
      unit: 'units',
      nonZero: true,
    }),
  ),
  sort: choice(
    'none',
    ['none', 'depth', 'oldest', 'newest'],
    'Which particles are drawn in front: any, the nearest, the oldest or the newest.',
  ),
  order: number(0, 'A higher order is drawn in front of a lower one, in this effect or any other.', {
    unit: 'rank',
    min: -1000,
    max: 1000,
    slider: [-5, 5],
  }),
  intensity: number(1, 'Multiplies the light of the colour. Above 1, it feeds bloom.', {
    unit: '×',
    min: 0,
    max: 1e4,
    slider: [0, 10],
  }),
  softness: number(
    0,
    "Fades over this distance from solid surfaces: the view's depth texture, or else the collision module's ground.",
    { unit: 'units', min: 0, slider: [0, 2] },
  ),
  nearFade: number(0, 'Fades over this distance from the camera.', { unit: 'units', min: 0, slider: [0, 5] }),
  lit: boolean(false, "Takes the scene's ambient light and its brightest directional light."),
  erosion: either(
    number(0, 'As a particle fades, eats its texture away from the faintest parts. 1, or true, does so fully.', SHARE),
    boolean(false, ''),
  ),
  alphaFrom: choice(
    'alpha',
    ['alpha', 'red', 'gray', 'none'],
    'Where a texture\'s opacity comes from. With "gray", the picture\'s brightness multiplies its alpha. With "red", its tinted red replaces its alpha. With "none", it is opaque. The particle\'s own alpha always counts.',
  ),
  frameBlend: boolean(false, 'Cross-fades from each frame of a flipbook to the next.'),
  material: optional(string('', "A name in the view's materials: shading of your own.")),
  ...shapeRenderFields,
};

const moduleField: Field = { kind: 'module', default: undefined };

/** Every emitter setting, with its default, unit, bounds and description. */
export const emitterFields = {
  name: optional(string('', 'Unique in the effect. By default, its index.')),
  enabled: boolean(true, 'While it is disabled, its clock stands still, and even emit bears nothing.'),
  capacity: optional(
    number(
      1,
      'The most particles alive at once; births past it are dropped. By default, enough for its rate, bursts and parents.',
      { ...PARTICLES, min: 1, slider: [1, 100000] },
    ),
  ),
  duration: number(5, "One loop's length.", PERIOD),
  delay: number(0, 'The wait before the first loop.', SECONDS),
  loop: optional(
    boolean(false, 'Start again after each duration. By default, true when there is a rate of either kind.'),
  ),
  prewarm: number(0, 'How long it has already been running when it starts, the delay included.', SECONDS),
  timeScale: number(1, 'How fast its time runs, except in prewarming. 0 freezes it.', {
    unit: '×',
    min: 0,
    slider: [0, 4],
  }),
  seed: optional(
    number(0, "Fixes its random numbers. By default they come from the effect's seed and its place in the list.", {
      unit: 'seed',
      min: -Number.MAX_VALUE,
      max: Number.MAX_VALUE,
      slider: [0, 1000],
    }),
  ),
  resetSeedOnLoop: boolean(false, 'Each loop draws the same random numbers as the first.'),
  space: choice(
    'world',
    ['world', 'local'],
    'Whether particles stay behind when the effect moves, or move rigidly with it.',
  ),
  position: bindable(vector([0, 0, 0], "The emitter's place in the effect.", { unit: 'units' })),
  rate: bindable(
    curve(0, 'Births each second. A curve runs over the loop.', {
      unit: 'particles/s',
      min: 0,
      max: 1e30,
      slider: [0, 5000],
    }),
  ),
  rateOverDistance: bindable(
    number(0, 'Births for each unit that the emitter travels, for trails with even gaps.', {
      unit: 'particles/unit',
      min: 0,
      slider: [0, 100],
    }),
  ),
  bursts: list(object(burstFields, 'Many births at one moment.'), [], 'Many births at one moment, in each loop.', {
    maxItems: MAX_BURSTS,
  }),
  lifetime: orWord(bindable(value(1, 'How long a particle lives, which must be above 0.', SECONDS)), 'forever'),
  direction: orWord(
    bindable(
      vector([0, 1, 0], 'Which way particles are launched, in the effect\'s frame, or "outward" from the shape.', {
        unit: 'direction',
        nonZero: true,
      }),
    ),
    'outward',
  ),
  spread: bindable(
    number(0, 'The half-angle of the cone of directions, which is filled evenly. 180 is every way.', {
      unit: 'degrees',
      min: 0,
      max: 180,
    }),
  ),
  speed: bindable(value(0, 'The speed at launch.', { unit: 'units/s', slider: [0, 50] })),
  inheritVelocity: bindable(
    number(0, "The share of the emitter's own velocity that a particle starts with, in world space.", {
      unit: 'share',
      min: -1e3,
      max: 1e3,
      slider: [0, 1],
    }),
  ),
  size: bindable(value(1, "A sprite's full width.", { ...LENGTH, slider: [0, 5] })),
  rotation: bindable(value(0, 'The starting angle, from +X towards +Y.', ANGLE)),
  angularVelocity: bindable(value(0, 'The rate of spin.', SPIN)),
  angularDrag: bindable(
    number(0, 'How many times a second the spin halves. Below 0, it doubles.', {
      unit: '1/s',
      slider: [0, 10],
    }),
  ),
  inheritRotation: boolean(false, 'In world space, each sprite starts turned and mirrored as the effect is.'),
  ...poseFields,
  color: bindable(
    startColor('#ffffff', 'The starting colour: one, a random blend of two, or a gradient sampled at random.'),
  ),
  acceleration: bindable(
    vector(
      [0, 0, 0],
      "A steady push, such as gravity, along the world's axes and in its units, in either space.",
      ACCELERATION,
    ),
  ),
  drag: bindable(
    number(0, 'How many times a second the velocity halves. Below 0, it doubles.', {
      unit: '1/s',
      slider: [0, 10],
    }),
  ),
  followWind: boolean(
    false,
    "Drag pulls the velocity towards the world's wind, rather than towards rest. It needs some drag.",
  ),
  modules: list(
    moduleField,
    [],
    'Shapes, forces, collision, looks and plugins, run in list order within their stage.',
    { maxItems: MAX_MODULES },
  ),
  render: object(renderFields, 'How renderers draw it. Particles move the same, whatever this says.'),
};

export const paramFields = {
  type: required(choice('number', ['number', 'vector', 'color'], 'What it holds.')),
  default: json(undefined, 'Its value until it is set. Otherwise 0, a zero vector or white.'),
  min: optional(number(0, 'A number is kept at or above this. Curves start here, or else at 0.')),
  max: optional(number(1, 'A number is kept at or below this. Curves end here, or else at 1.')),
  description: optional(string('', 'For people.')),
};

/** The keys of a `{ param }` that stands in this field. */
export function bindingFields({ min, max }: Field) {
  return { param: required(string('', '')), curve: optional(curve(0, '', { min, max })) };
}

/** The settings of an effect as a whole. */
export const effectFields = {
  $schema: optional(string('', 'The JSON Schema, for completion in text editors.')),
  version: number(FORMAT_VERSION, 'The version of the format. A later one than this release reads is refused.', {
    min: 1,
    integer: true,
  }),
  name: optional(string('', 'For people.')),
  dimensions: number(3, 'With 2, spread is a fan, and shapes, forces and wind leave z as it is.', {
    min: 2,
    max: 3,
    integer: true,
  }),
  params: record(
    object(paramFields, 'A value that each playing copy has for itself.'),
    'Values by name, which a program sets while the effect plays. { "param": name } binds a field to one.',
    { maxItems: MAX_PARAMS },
  ),
  textures: record(
    string('', 'A URL, such as that of an embedded image.'),
    "URLs by name. An emitter's or a trail's texture may be one of these names, so that a shared image is embedded once.",
  ),
  emitters: required(
    list(object(emitterFields, 'A source of particles.'), [], 'The sources of particles, drawn in this order.', {
      maxItems: MAX_EMITTERS,
    }),
  ),
  meta: json(undefined, 'Any JSON of your own, kept as it is.'),
};

/** The keys that every entry of `modules` has. */
export const moduleEntryFields = {
  type: required(string('', 'Which module it is.')),
  enabled: boolean(true, 'A disabled module does nothing, and keeps its fields.'),
  name: optional(string('', 'Lets setModule find it. Unique in the emitter.')),
};

/** A plugin may have a field of its own called `name`, as may one that is not registered. That is left to it. */
export function entryFieldsOf(fields: Fields | undefined): Fields {
  const { type, enabled } = moduleEntryFields;
  return { ...(takesName(fields) ? moduleEntryFields : { type, enabled }), ...fields };
}

export function takesName(fields: Fields | undefined): boolean {
  return fields !== undefined && Object.keys(fields).every((key) => fold(key) !== 'name');
}
