// What every renderer must draw. (x, y) is at (64 + 8x, 64 − 8y), seen from z = 8 where there is perspective.
import { expect } from 'vitest';
import { BLACK, BLUE, boxOf, expectNear, GREEN, quarters, RED, WHITE } from '../browser/pixels.js';
import { pose } from './support.js';

const SECOND = Array(30).fill(null);

/** It flies from x = −6 to 6 in a second. */
const flier = (trail, settings) => ({
  bursts: [{ count: 1 }],
  lifetime: 9,
  position: [-6, 0, 0],
  direction: [1, 0, 0],
  speed: 12,
  size: 2,
  modules: [{ type: 'trail', lifetime: 2, texture: 'white', ...trail }],
  render: { mode: 'none' },
  ...settings,
});

/** A particle that the effect carries through these points. */
const carried = (trail, points) => [
  flier({ worldSpace: true, points: 62, ...trail }, { space: 'local', position: [0, 0, 0], speed: 0 }),
  points.map(([x, y]) => [...pose(0).slice(0, 12), x, y, 0, 1]),
];

/** Each has an emitter, its steps, and a check of the picture. */
export const PICTURES = {
  'a trail of the right length and width, behind its sprite': [
    flier({ lifetime: 0.5, inheritColor: false }, { color: '#f00', render: { texture: 'white' } }),
    SECOND,
    (picture) => {
      expectNear(boxOf(picture, WHITE), [84, 64, 40, 16], 1);
      expectNear(boxOf(picture, RED), [112, 64, 16, 16], 1);
    },
  ],
  'a soft, tapered trail with no texture': [
    flier({
      texture: undefined,
      width: [
        [0, 2],
        [1, 0],
      ],
      gradient: [
        [0, '#f00'],
        [0.5, '#f00'],
        [0.5, '#00f'],
        [1, '#00f'],
      ],
    }),
    SECOND,
    (picture) => {
      expectNear(picture.at(100, 64), RED, 6);
      expectNear(picture.at(44, 64), BLUE, 20);
      expect(picture.at(100, 74)[0]).toBeGreaterThan(20);
      expect(picture.at(100, 74)[0]).toBeLessThan(140);
      expect(picture.at(44, 74)).toEqual(BLACK);
    },
  ],
  'a texture with its left edge at the head': [
    flier({ texture: 'quarters' }, { position: [6, 0, 0], direction: [-1, 0, 0], size: 4 }),
    SECOND,
    (picture, isFlipped) => {
      const corners = [-1, 1].flatMap((y) =>
        [-1, 1].map((x) => picture.at(64 + 40 * x, 64 + (isFlipped ? -12 : 12) * y)),
      );
      expectNear(corners.flat(), [RED, GREEN, BLUE, WHITE].flat());
    },
  ],
  'a hairpin at its full width, with a round end and no spike': [
    ...carried({}, [
      [-6, 2],
      [-2, 1],
      [2, 0],
      [-2, -1],
      [-6, -2],
    ]),
    (picture) => {
      expectNear([picture.find().right], [88], 2);
      for (const color of quarters(picture, 80, 64, 4)) expectNear(color, WHITE);
      for (const y of [50, 62, 66, 78]) expectNear(picture.at(48, y), WHITE);
    },
  ],
  'a trail that is seen end on': [
    flier({ texture: undefined }, { position: [0, 0, -12], direction: [0, 0, 1], size: 4 }),
    SECOND,
    (picture) => {
      expectNear(boxOf(picture), [64, 64, 30, 30], 3);
      expectNear(picture.at(64, 64), WHITE, 4);
    },
  ],
  'a round slash from three steps': [
    { rate: 600, position: [6, 0, 0], render: { mode: 'ribbon', edge: [-3, 0, 0], texture: 'white' } },
    [0, 1, 2, 3].map((step) => pose((step * Math.PI) / 3)),
    (picture) => {
      for (let angle = 0.1; angle < 3; angle += 0.1) {
        const colors = [22, 26, 46, 50].map((r) => picture.at(64 + r * Math.cos(angle), 64 - r * Math.sin(angle)));
        expect(colors).toEqual([BLACK, WHITE, WHITE, BLACK]);
      }
    },
  ],
  'nothing between the trails of two particles': [
    flier(
      {},
      {
        bursts: [{ count: 1 }, { count: 1, time: 0.5 }],
        modules: [{ type: 'trail', lifetime: 0.25, texture: 'white' }],
      },
    ),
    SECOND,
    (picture) => expect([30, 50, 76, 100].map((x) => picture.at(x, 64))).toEqual([BLACK, WHITE, BLACK, WHITE]),
  ],
};
