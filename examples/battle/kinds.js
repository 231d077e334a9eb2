// The battle's eight kinds of effect. They keep to what other particle libraries can also do, so that the benchmark
// can give them the same work.

/** @typedef {import('motes').EmitterDefinition} Emitter */
/** @typedef {import('motes').ModuleDefinition} Module */

/** @type {(min: number, max: number) => { min: number, max: number }} */
const between = (min, max) => ({ min, max });

/** @type {<T>(values: T[]) => [number, T][]} */
const evenly = (values) => values.map((value, i) => [i / (values.length - 1), value]);

/** @type {(...sizes: number[]) => Module} */
const sizes = (...sizes) => ({ type: 'sizeOverLife', curve: evenly(sizes) });

/** @type {(...colors: string[]) => Module} */
const colors = (...colors) => ({ type: 'colorOverLife', gradient: evenly(colors) });

/** @type {Emitter} */
const FLAMES = {
  lifetime: between(0.5, 0.8),
  speed: between(1, 1.8),
  spread: 14,
  size: between(0.6, 0.9),
  acceleration: [0, 1.5, 0],
  modules: [{ type: 'circle', radius: 0.15 }, sizes(0.6, 1, 0.2), colors('#ffd070a0', '#ff6a1880', '#a0180000')],
  render: { texture: 'builtin:glow', blend: 'additive' },
};

/** @type {Emitter} */
const SMOKE = {
  lifetime: between(3.5, 4.5),
  speed: between(1.2, 2),
  spread: 12,
  size: between(1.6, 2.4),
  rotation: between(0, 360),
  acceleration: [0.3, 0, 0],
  modules: [sizes(0.4, 1.3, 2), colors('#30282400', '#3c3a3a90', '#5a5a5e50', '#70707400')],
  render: { texture: 'builtin:smoke', sort: 'depth' },
};

/** @type {Emitter} */
const SPARKS = {
  lifetime: between(0.5, 1),
  speed: between(3, 8),
  spread: 70,
  size: between(0.08, 0.14),
  acceleration: [0, -9.8, 0],
  modules: [colors('#fff0c0', '#ff9a30', '#ff400000'), { type: 'collision', ground: 0, providers: true, bounce: 0.4 }],
  render: { blend: 'additive', mode: 'stretched', stretch: 0.04 },
};

/** @type {(count: number) => Emitter} */
const once = (count) => ({ bursts: [{ count }] });

/** @satisfies {Record<string, import('motes').EffectDefinition>} */
export const KINDS = {
  torch: { emitters: [{ ...FLAMES, rate: 40 }] },
  wreck: {
    emitters: [
      { ...SMOKE, rate: 7 },
      { ...FLAMES, rate: 25, size: between(1.2, 1.8) },
    ],
  },
  beacon: {
    emitters: [
      {
        rate: 25,
        lifetime: between(1.2, 2),
        speed: between(0.8, 2),
        size: between(0.15, 0.3),
        modules: [{ type: 'circle', radius: 0.8 }, colors('#40c0ff00', '#80e0ff', '#4060ff00')],
        render: { texture: 'builtin:star', blend: 'additive' },
      },
    ],
  },
  exhaust: {
    emitters: [
      {
        ...FLAMES,
        rate: 80,
        lifetime: between(0.3, 0.5),
        spread: 180,
        speed: between(0.1, 0.5),
        modules: [sizes(1, 0.6, 0.1), colors('#c0f0ffb0', '#3080ff70', '#2020c000')],
      },
    ],
  },
  missile: {
    emitters: [
      {
        ...once(1),
        lifetime: 3,
        space: 'local',
        size: 0.35,
        modules: [
          {
            type: 'trail',
            worldSpace: true,
            lifetime: 0.5,
            points: 24,
            width: evenly([0.6, 2]),
            gradient: evenly(['#ffd090', '#b0b0b080', '#90909000']),
          },
        ],
        render: { mode: 'none' },
      },
      { ...FLAMES, rate: 60, duration: 3, loop: false, lifetime: between(0.1, 0.2) },
    ],
  },
  blast: {
    emitters: [
      { ...SMOKE, ...once(8), lifetime: between(1.8, 2.5), spread: 70, speed: between(1, 3), drag: 1 },
      { ...FLAMES, ...once(14), size: between(2, 3), spread: 90, speed: between(2, 6), drag: 4 },
      { ...SPARKS, ...once(40), speed: between(6, 14), lifetime: between(0.8, 1.6) },
    ],
  },
  impact: { emitters: [{ ...SPARKS, ...once(20) }] },
  muzzle: { emitters: [{ ...FLAMES, ...once(8), lifetime: between(0.06, 0.12), speed: between(2, 9), spread: 40 }] },
};
