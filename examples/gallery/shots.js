// How each preset is shown: where it stands, what stands round it, how it lights that, and where the camera is.
import * as presets from 'motes/presets';
import { around, box, cylinder, rock } from './scenery.js';

const [STONE, WOOD, STEEL, BRICK] = ['#85838a', '#5a4030', '#59606e', '#8a5442'];
const ALONG_Z = [Math.PI / 2, 0, 0];

const flicker = (time) => 1 + 0.12 * Math.sin(17 * time) + 0.1 * Math.sin(7.3 * time);
const fading = (time, seconds) => Math.max(1 - time / seconds, 0) ** 2;
const crate = (x, z, side) => box('#8a6a48', [side, side, side], [x, side / 2, z], [0, x, 0]);
const pillar = (x, z) => [box(STONE, [0.4, 0.7, 0.4], [x, 0.35, z]), box(STONE, [0.5, 0.1, 0.5], [x, 0.75, z])];

/** A missile's body, as a mesh particle that rides on the effect. */
export const MISSILE_BODY = {
  bursts: [{ count: 1 }],
  lifetime: 'forever',
  space: 'local',
  position: [0, 0, -0.45],
  scale: [0.16, 0.9, 0.16],
  rotation3d: [90, 0, 0],
  render: { mode: 'mesh', mesh: 'builtin:cylinder', lit: true },
};

/**
 * `lamp(time, param)` gives a light's colour, strength and place. `move(effect, time)` runs in each frame. One that
 * plays once starts again after `every` seconds, or else when it has finished.
 */
export const SHOTS = {
  campfire: {
    eye: [0, 1.6, 3.8],
    target: [0, 0.8, 0],
    parts: [
      ...around(11, 0.62, (x, z, angle, i) => rock(STONE, [0.36, 0.22, 0.28], [x, 0.07, z], [0.2, angle, i % 3])),
      ...around(5, 0.24, (x, z, angle) => cylinder(WOOD, [0.11, 0.6, 0.11], [x, 0.12, z], [-1.25, angle, 0])),
      cylinder(WOOD, [0.4, 1.8, 0.4], [-1.7, 0.2, -0.9], [Math.PI / 2, -0.6, 0]),
    ],
    lamp: (time, param) => ['#ff8a3c', (0.6 + 4 * param('strength')) * flicker(time), [0, 0.7, 0]],
  },
  blast: {
    eye: [0, 4.5, 14],
    target: [0, 2, 0],
    parts: [crate(-4.6, -2, 1.4), crate(-5.6, -0.4, 0.9), crate(4.8, -3, 1.6)],
    lamp: (time) => ['#ff9a48', 160 * fading(time, 0.8), [0, 2, 0]],
  },
  portal: {
    eye: [1.8, 1.9, 5.2],
    target: [0, 1.4, 0],
    position: [0, 1.6, 0],
    parts: [
      box(STONE, [3.4, 0.2, 1.4], [0, 0.1, 0]),
      ...around(18, 1.5, (x, y, angle) => box(STONE, [0.46, 0.3, 0.4], [x, 1.6 + y, -0.15], [0, 0, -angle])),
    ],
    lamp: (_, param) => [param('color'), 12, [0, 1.4, 0.7]],
  },
  lightning: {
    eye: [0, 3, 16],
    target: [0, 4.4, 0],
    every: 2.1,
    parts: around(6, 4, (z, x, angle) => rock(STONE, [0.9, 2.6, 0.8], [x, 0.7, z], [0, angle, 0])),
    lamp: (time, param) => [param('color'), 200 * fading(time, 0.5) * flicker(4 * time), [0, 2, 0]],
  },
  magic: {
    eye: [0, 2.7, 4.8],
    target: [0, 0.9, 0],
    parts: [pillar(-1.9, -1.2), pillar(1.9, -1.2)].flat(),
    lamp: (_, param) => [param('color'), 1 + 3 * param('power'), [0, 1, 0]],
  },
  missile: {
    eye: [0, 5, 13],
    target: [0, 2.4, 0],
    definition: { ...presets.missile, emitters: [MISSILE_BODY, ...presets.missile.emitters] },
    move(effect, time) {
      const [cos, sin] = [Math.cos(2.2 * time), Math.sin(2.2 * time)];
      effect.setTransform([
        cos,
        0,
        -sin,
        0,
        0,
        1,
        0,
        0,
        sin,
        0,
        cos,
        0,
        4.5 * cos,
        3 + 0.6 * Math.sin(time),
        -4.5 * sin,
        1,
      ]);
    },
  },
  plume: {
    eye: [4.8, 2, 2.6],
    target: [0, 1.2, 0.9],
    position: [0, 1.3, 0],
    parts: [
      cylinder(STEEL, [0.56, 0.4, 0.56], [0, 1.3, -0.21], ALONG_Z),
      cylinder(STONE, [0.72, 1.3, 0.72], [0, 1.3, -1], ALONG_Z),
      box(STEEL, [0.3, 1, 0.7], [0, 0.5, -1]),
    ],
    lamp: (time, param) => [param('color'), (1 + 6 * param('throttle')) * flicker(3 * time), [0, 1.3, 0.7]],
  },
  waterfall: {
    eye: [3, 3, 9.5],
    target: [0, 1.9, 1],
    parts: [
      box(STONE, [2.6, 4, 3], [0, 2, -1.5]),
      box('#4f93b4', [2, 0.06, 3], [0, 4, -1.45]),
      cylinder('#2f6884', [6.6, 0.02, 6], [0, 0.005, 1.4]),
      ...[-1, 1].flatMap((side) => [
        rock(STONE, [2.6, 6.5, 4], [2.2 * side, 1.7, -1.1], [0, side, 0]),
        rock(STONE, [3, 4, 3], [3.8 * side, 0.8, -0.6], [side, 0, 0]),
      ]),
      ...around(19, 3.2, (x, z, angle, i) => rock(STONE, [1.2, 0.5, 0.7], [x, 0.05, 1.3 + z], [i % 2, angle, 0])),
    ],
  },
  slash: { eye: [0.6, 2, 5.4], target: [0, 1.7, 0], position: [0, 1.8, 0], every: 0.9 },
  torch: {
    eye: [0, 1.6, 2.2],
    target: [0, 1.4, 0],
    position: [0, 1.27, 0],
    parts: [
      box('#5c5e66', [8, 3, 0.3], [0, 1.5, -0.6]),
      cylinder(WOOD, [0.05, 1.2, 0.05], [0, 0.6, 0]),
      cylinder(STEEL, [0.12, 0.12, 0.12], [0, 1.2, 0]),
    ],
    lamp: (time, param) => ['#ff8a3c', 1.2 * param('strength') * flicker(time), [0, 1.5, 0.15]],
  },
  chimney: {
    eye: [2, 4, 15],
    target: [1, 5, 0],
    position: [0, 3.6, 0],
    parts: [
      box(BRICK, [0.6, 3.6, 0.6], [0, 1.8, 0]),
      box('#b8a890', [4, 2, 2.4], [1, 1, 0]),
      box(WOOD, [3.9, 1.9, 1.9], [1, 1.9, 0], [Math.PI / 4, 0, 0]),
    ],
  },
  casings: {
    eye: [1.2, 1.3, 2.6],
    target: [0.9, 0.55, 0],
    position: [0, 0.9, 0],
    parts: [
      crate(-0.15, -0.2, 0.7),
      box(STEEL, [0.08, 0.12, 0.5], [-0.04, 0.88, 0]),
      box(STEEL, [0.04, 0.14, 0.08], [-0.04, 0.76, -0.1]),
      cylinder(STEEL, [0.035, 0.6, 0.035], [-0.04, 0.9, -0.5], ALONG_Z),
    ],
  },
  fountain: { eye: [0, 6, 19], target: [0, 2.4, 0] },
  fireworks: { eye: [0, 8, 75], target: [0, 23, 0] },
  sparks: { eye: [2, 2.5, 7.5], target: [2, 1, 0] },
  rain: { eye: [0, 2.5, 11], target: [0, 2.2, 0] },
  snow: { eye: [0, 2.5, 11], target: [0, 2.4, 0] },
  fire: { eye: [0, 1.8, 5.5], target: [0, 1.3, 0] },
  smoke: { eye: [0, 3.5, 12], target: [0, 3.2, 0] },
  explosion: { eye: [0, 3, 15], target: [0, 2.5, 0], position: [0, 2, 0] },
};

for (const [name, preset] of Object.entries(presets)) if (name in SHOTS) SHOTS[name].definition ??= preset;
