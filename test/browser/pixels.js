// Assertions on a `Picture`.
import { expect } from 'vitest';

export const RED = [255, 0, 0];
export const GREEN = [0, 255, 0];
export const BLUE = [0, 0, 255];
export const WHITE = [255, 255, 255];
export const BLACK = [0, 0, 0];

/** Each number is within `tolerance` of the one expected. */
export function expectNear(actual, expected, tolerance = 2) {
  expect(actual.map((value, i) => (Math.abs(value - expected[i]) <= tolerance ? expected[i] : value))).toEqual(
    expected,
  );
}

/** The centre, width and height of all that is drawn, or of one colour. */
export function boxOf(picture, color) {
  const { x, y, width, height } = picture.find(
    color && ((...rgb) => rgb.every((part, i) => Math.abs(part - color[i]) < 40)),
  );
  return [x, y, width, height];
}

/** The colours up left, up right, down left and down right of a point. */
export function quarters(picture, x = 64, y = 64, reach = 6) {
  return [-reach, reach].flatMap((down) => [-reach, reach].map((right) => picture.at(x + right, y + down)));
}

/** How many pixels differ between two pictures. */
export function difference(a, b, tolerance = 8) {
  let count = 0;
  for (let i = 0; i < a.data.length; i += 4)
    if ([0, 1, 2].some((part) => Math.abs(a.data[i + part] - b.data[i + part]) > tolerance)) count++;
  return count;
}

/** Settings for a white sprite, with the effect's opacity. Each is then a quarter as bright. */
export const FADED = ['red', 'none'].flatMap((alphaFrom) => [
  [{ render: { alphaFrom } }, 0.25],
  [{ color: '#ffffff80', render: { alphaFrom, blend: 'additive' } }, 0.5],
]);

/** Settings for a sprite of red, green, blue and white quarters, and the quarters that it then shows on black. */
export const PICTURED = [
  [{ render: { textureTurns: 1 } }, [GREEN, WHITE, RED, BLUE]],
  [{ render: { textureTurns: 1, flipY: true } }, [WHITE, GREEN, BLUE, RED]],
  [{ render: { alphaFrom: 'red' } }, [RED, BLACK, BLACK, WHITE]],
  [{ render: { alphaFrom: 'none' } }, [RED, GREEN, BLUE, WHITE]],
  [{ color: '#ffffff00', render: { alphaFrom: 'red' } }, [BLACK, BLACK, BLACK, BLACK]],
  [{ color: '#ffffff00', render: { alphaFrom: 'none', blend: 'additive' } }, [BLACK, BLACK, BLACK, BLACK]],
].map(([settings, seen]) => [{ ...settings, render: { ...settings.render, texture: 'quarters' } }, seen]);
