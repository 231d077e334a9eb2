// The one array of vec4s that a draw's shaders read, in GLSL and WGSL alike.
import type { Texture } from 'pixi.js';
import { type Look, TEXTURES_PER_DRAW } from '../../render/look.js';
import { followSurroundings, type Program } from '../../render/shaders/program.js';
import { Surroundings } from '../../render/shaders/surroundings.js';

const NO_SURROUNDINGS = /* @__PURE__ */ new Surroundings();

/** 0 and 1 are the x and y rows of the effect's matrix. */
export const ROWS = 0;
/** One for each of the program's settings. */
const SETTINGS = 2;
const MOST_SETTINGS = 16;
/**
 * Three for each texture:
 * - the part that was not trimmed away: left, top, right and bottom, from 0 to 1;
 * - the uv of that part's top left, a cell's height over its width, and the `Texels`;
 * - the change in uv across that part, and down it.
 */
export const FRAMES = SETTINGS + MOST_SETTINGS;

/** How to read a texture. */
export const Texels = { premultiplied: 0, straight: 1, softDisc: 2 } as const;

/** The same for every look, since PixiJS caches a uniform buffer's layout by its names and types alone. */
export const UNIFORMS = FRAMES + 3 * TEXTURES_PER_DRAW;

export function createUniforms({ settings }: Program): Float32Array {
  const data = new Float32Array(4 * UNIFORMS);
  data.set([1, 0, 0, 0, 0, 1, 0, 0], 4 * ROWS);
  for (const [i, { value }] of settings.entries()) data.subarray(0, 4 * FRAMES).set(value, 4 * (SETTINGS + i));
  return data;
}

/** Rewrites the settings that a user's material can change. */
export function writeSettings(data: Float32Array, program: Program): void {
  followSurroundings(program, NO_SURROUNDINGS);
  const { settings } = program;
  for (let i = 0; i < settings.length; i++) if (settings[i].follow) data.set(settings[i].value, 4 * (SETTINGS + i));
}

/** For `call`: where each setting is, given the array's name in the shader. */
export function settingsIn(array: string, { settings }: Program): Record<string, string> {
  return Object.fromEntries(settings.map(({ input }, i) => [input, `${array}[${SETTINGS + i}]`]));
}

export function writeRows(data: Float32Array, matrix: readonly number[]): void {
  for (let i = 0; i < 8; i++) data[4 * ROWS + i] = matrix[4 * (i & 3) + (i >> 2)];
}

/** With no texture, a soft disc if it `failed`, and otherwise nothing. */
export function writeFrame(
  data: Float32Array,
  look: Look,
  index: number,
  texture: Texture | undefined,
  failed = false,
): void {
  const at = 4 * (FRAMES + 3 * index);
  if (!texture) {
    data.fill(0, at, at + 12);
    data[at + 2] = data[at + 3] = data[at + 6] = failed ? 1 : 0;
    data[at + 7] = Texels.softDisc;
    return;
  }
  const { orig, trim, uvs, source } = texture;
  data[at] = trim ? trim.x / orig.width : 0;
  data[at + 1] = trim ? trim.y / orig.height : 0;
  data[at + 2] = trim ? (trim.x + trim.width) / orig.width : 1;
  data[at + 3] = trim ? (trim.y + trim.height) / orig.height : 1;
  data[at + 4] = uvs.x0;
  data[at + 5] = uvs.y0;
  data[at + 6] = (orig.height * look.columns) / (orig.width * look.rows);
  data[at + 7] = source.alphaMode === 'no-premultiply-alpha' ? Texels.straight : Texels.premultiplied;
  data[at + 8] = uvs.x1 - uvs.x0;
  data[at + 9] = uvs.y1 - uvs.y0;
  data[at + 10] = uvs.x3 - uvs.x0;
  data[at + 11] = uvs.y3 - uvs.y0;
}

/** The greatest height over width of any cell. */
export function tallestAspect(data: Float32Array): number {
  let tallest = 0;
  for (let at = 4 * FRAMES + 6; at < data.length; at += 12) tallest = Math.max(tallest, data[at]);
  return tallest || 1;
}
