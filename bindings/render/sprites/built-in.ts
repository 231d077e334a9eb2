// Sprites made by code, so that an effect needs no download.
import { badArgument } from '../../core/checks/arguments.js';
import { FLIPBOOK_SIDE, isFlipbook } from '../../core/modules/texture-sheet.js';
import { bolt, sigil, slash, swirl } from './energy.js';
import { fire, fireball, spray } from './fluids.js';
import {
  billow,
  coin,
  dot,
  flame,
  glow,
  type Painter,
  ring,
  scorch,
  smoke,
  spark,
  square,
  star,
  streak,
} from './painters.js';

/** Each with the pixels along a side of one cell. */
const SPRITES = {
  'builtin:glow': [glow, 128],
  'builtin:dot': [dot, 64],
  'builtin:ring': [ring, 256],
  'builtin:square': [square, 4],
  'builtin:spark': [spark, 64],
  'builtin:star': [star, 128],
  'builtin:streak': [streak, 128],
  'builtin:smoke': [smoke, 128],
  'builtin:scorch': [scorch, 256],
  'builtin:spray': [spray, 128],
  'builtin:slash': [slash, 512],
  'builtin:swirl': [swirl, 256],
  'builtin:sigil': [sigil, 512],
  'builtin:bolt': [bolt, 256],
  'builtin:fire': [fire, 128],
  'builtin:fireball': [fireball, 128],
  'builtin:flame': [flame, 128],
  'builtin:billow': [billow, 128],
  'builtin:coin': [coin, 64],
} as const satisfies Record<string, readonly [Painter, number]>;

/**
 * The names that `render.texture` takes with no image. Each starts with `builtin:`.
 *
 * | Names | Pictures |
 * | --- | --- |
 * | `glow`, `dot`, `ring`, `square`, `star` | A light with a halo, a hard disc, a shockwave, a solid square and a twinkle. |
 * | `spark`, `streak` | A needle and a comet, which point the way that stretched sprites fly. |
 * | `smoke`, `scorch` | A puff, and a burn mark to tint dark. |
 * | `slash`, `swirl`, `sigil` | A crescent that cuts anticlockwise, a whirl of mist and a circle of runes. |
 * | `bolt`, `spray` | Forked lightning from the left edge, and white water, both for stretched sprites. |
 * | `flame`, `billow`, `coin` | Flipbooks of 16 frames: a looping flame, smoke that swells and thins, and a spinning coin. |
 * | `fire`, `fireball` | Flipbooks in colour: a lick of flame that burns away, and a ball that cools to soot. |
 */
export const BUILT_IN_SPRITES: readonly string[] = /* @__PURE__ */ Object.freeze(/* @__PURE__ */ Object.keys(SPRITES));

/** The picture of a built-in sprite. */
export interface SpritePixels {
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
  /** r, g, b and a, row by row from the top left, in sRGB with straight alpha. It is shared, so only read it. */
  readonly data: Uint8Array;
  /** Its cells, of which only a flipbook has more than one. */
  readonly columns: number;
  /** Its rows of cells. */
  readonly rows: number;
}

const painted = /* @__PURE__ */ new Map<string, SpritePixels>();

/** Whether a name asks for a built-in sprite, even one that does not exist. */
export function namesBuiltIn(name: string): boolean {
  return name.startsWith('builtin:');
}

/** The pixels of one of {@link BUILT_IN_SPRITES}, which are painted on first use. */
export function builtInSprite(name: string): SpritePixels {
  if (!BUILT_IN_SPRITES.includes(name)) throw badArgument(`one of ${BUILT_IN_SPRITES.join(', ')}`, name, 'name');
  const [painter, size] = SPRITES[name as keyof typeof SPRITES];
  const sprite = painted.get(name) ?? paint(painter, size, isFlipbook(name) ? FLIPBOOK_SIDE : 1);
  painted.set(name, sprite);
  return sprite;
}

function paint(painter: Painter, size: number, cells: number): SpritePixels {
  const width = size * cells;
  const bytes = new Uint8ClampedArray(4 * width * width);
  const ink = { grey: 1, green: 1, blue: 1 };
  for (let row = 0, at = 0; row < width; row++) {
    const y = 1 - (2 * (row % size) + 1) / size;
    for (let column = 0; column < width; column++, at += 4) {
      const frame = Math.floor(row / size) * cells + Math.floor(column / size);
      bytes[at + 3] = 255 * painter((2 * (column % size) + 1) / size - 1, y, frame / (cells * cells), ink);
      bytes[at] = 255 * ink.grey;
      bytes[at + 1] = 255 * ink.grey * ink.green;
      bytes[at + 2] = 255 * ink.grey * ink.blue;
    }
  }
  return { width, height: width, data: new Uint8Array(bytes.buffer), columns: cells, rows: cells };
}
