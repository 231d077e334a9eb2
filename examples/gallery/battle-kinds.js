// The battle's eight kinds of effect, made from the presets' emitters, and sized to be seen from above.
import { blast, campfire, chimney, magic, missile, torch } from 'motes/presets';
import { KINDS } from '../battle/kinds.js';

const between = (min, max) => ({ min, max });

/** A preset with only the emitters named, each with some settings changed. */
function remix(preset, changes) {
  const kept = preset.emitters.filter(({ name }) => name in changes);
  return { ...preset, emitters: kept.map((emitter) => ({ ...emitter, ...changes[emitter.name] })) };
}

const plus = (effect, ...emitters) => ({ ...effect, emitters: [...effect.emitters, ...emitters] });

/** One particle that rides on the effect. */
const rider = (settings) => ({ bursts: [{ count: 1 }], lifetime: 'forever', space: 'local', ...settings });

const GLOW = { texture: 'builtin:glow', blend: 'additive', intensity: 2 };

/** Light on the ground, `height` below the effect, since no engine would light hundreds of lamps. */
const pool = (color, size, height) =>
  rider({ position: [0, 0.05 - height, 0], size, color, render: { ...GLOW, mode: 'flat', order: -1 } });

const [rocket] = KINDS.missile.emitters;
const [trail] = rocket.modules;
const [sparks] = KINDS.impact.emitters;
const [wake] = missile.emitters;
const [fuel] = chimney.emitters;

export const DRESSED_KINDS = {
  torch: plus(
    remix(torch, { flames: { rate: 14, rateOverDistance: 0, capacity: undefined, size: between(0.5, 0.75) } }),
    pool('#ff8c3020', 4.5, 1),
  ),
  wreck: plus(
    remix(campfire, {
      flames: { rate: 14, position: [0, 0.9, 0], size: between(1.2, 1.9) },
      embers: { rate: 6, size: 0.12 },
    }),
    { ...fuel, name: 'fumes', rate: 3.5, position: [0, 2.2, 0], size: between(1.1, 1.5), color: '#857c78c0' },
    pool('#ff802838', 9, 0.3),
  ),
  beacon: remix(
    { ...magic, params: { ...magic.params, color: { type: 'color', default: '#2090ff' } } },
    { circle: { rate: 2, size: 2 }, rays: { rate: 5 }, stars: { rate: 6, size: between(0.2, 0.4) } },
  ),
  exhaust: {
    emitters: [
      rider({
        scale: [0.7, 0.3, 0.7],
        color: '#6c88b8',
        render: { mode: 'mesh', mesh: 'builtin:octahedron', lit: true },
      }),
      rider({
        position: [0, -0.15, 0],
        size: 0.5,
        color: '#30c8ff',
        modules: [
          {
            ...trail,
            points: 12,
            lifetime: 0.4,
            width: [
              [0, 0.4],
              [1, 0],
            ],
            gradient: [
              [0, '#ffffffa0'],
              [1, '#4040ff00'],
            ],
          },
        ],
        render: GLOW,
      }),
    ],
  },
  missile: {
    emitters: [
      {
        ...wake,
        rate: 0,
        rateOverDistance: 3,
        capacity: 96,
        duration: rocket.lifetime,
        loop: false,
        position: [0, 0, 0],
        speed: 0.3,
        spread: 180,
        lifetime: between(0.7, 1.1),
        color: '#d0ccc890',
      },
      {
        ...rocket,
        modules: [
          {
            ...trail,
            lifetime: 0.25,
            width: [
              [0, 0.8],
              [1, 0.4],
            ],
            gradient: [
              [0, '#ffe0a0'],
              [0.3, '#ff8030'],
              [1, '#c0301000'],
            ],
          },
        ],
      },
      rider({ lifetime: rocket.lifetime, size: 0.8, color: '#ffa050', render: { ...GLOW, intensity: 5 } }),
    ],
  },
  blast: remix(blast, {
    glare: {},
    scorch: { lifetime: 3, size: 4.5 },
    shockwave: { size: 9 },
    smoke: { bursts: [{ time: 0.25, count: 5 }], lifetime: between(1.5, 2.2), size: between(1.8, 2.6) },
    fireball: { bursts: [{ count: 11 }], size: between(1.7, 2.6), speed: between(2, 8) },
    debris: { bursts: [{ count: 8 }], lifetime: between(1.5, 2.2) },
    sparks: { bursts: [{ count: 20 }], size: between(0.1, 0.18) },
    flash: { size: 6 },
  }),
  impact: { emitters: [{ ...sparks, bursts: [{ count: 10 }], render: { ...sparks.render, intensity: 3 } }] },
  muzzle: {
    emitters: [
      rider({
        lifetime: 0.08,
        size: between(1, 1.6),
        rotation: between(0, 90),
        color: '#ffc070',
        render: { ...GLOW, texture: 'builtin:star', intensity: 5 },
      }),
      {
        bursts: [{ count: 1 }],
        lifetime: 0.3,
        direction: [1, 0.03, 0],
        speed: 55,
        size: 0.14,
        color: '#ffb050',
        modules: [
          { type: 'launchAngle', angle: between(0, 360) },
          { type: 'collision', providers: true, kill: true },
        ],
        render: { ...sparks.render, intensity: 3 },
      },
    ],
  },
};
