// The texture, and the cells of its sheet.
import type { ModuleDefinition } from '../../index.js';
import { findImage, type NamedImage } from '../toolkit/images.js';
import { curveOf, sampled } from '../toolkit/keys.js';
import { clamp, round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import type { Setting } from './values.js';

interface Picture {
  readonly texture?: string;
  readonly flipY?: boolean;
  readonly modules: ModuleDefinition[];
}

const SHEET_KEYS = [
  'startSpriteCellID',
  'endSpriteCellID',
  'spriteCellChangeSpeed',
  'spriteCellWidth',
  'spriteCellHeight',
  'spriteCellLoop',
  'spriteRandomStartCell',
];

export function picture(system: Source, { images }: Setting): Picture {
  // Babylon.js draws particles without a texture's own transform, and its other settings are about sampling.
  for (const key of [...SHEET_KEYS, 'texture', 'textureSettings', 'textureName', 'invertY']) system.get(key).settle();
  const hasSheet = system.get('isAnimationSheetEnabled').boolean(false);
  const whole = system.has('texture') ? system.get('texture') : undefined;
  const source =
    whole?.get(['base64String', 'url'].find((key) => whole.get(key).value) ?? 'name') ?? system.get('textureName');
  const name = source.text('');
  if (!name || name.startsWith('blob:') || (name.startsWith('data:') && !name.includes(','))) {
    if (name || whole) source.drop('it is neither the URL of an image nor an embedded one.');
    return { modules: [] };
  }
  const image = findImage(name, images);
  // A sheet is read the other way up from a plain texture.
  const isFlipped = (whole ?? system).get('invertY').boolean(true) === hasSheet;
  return {
    texture: image.url,
    flipY: isFlipped || undefined,
    modules: hasSheet ? [sheet(system, image, isFlipped)] : [],
  };
}

function readGrid(system: Source, { width, height }: NamedImage, last: number): number[] {
  const source = system.get('spriteCellWidth');
  if (!width || !height) {
    const side = clamp(Math.ceil(Math.sqrt(last + 1)), 1, 256);
    source.approximate(
      `cells are in pixels and the image is not at hand, so the sheet is guessed to be ${side} by ${side}.`,
    );
    return [side, side];
  }
  const counts = [width / (source.number(0) || width), height / (system.get('spriteCellHeight').number(0) || height)];
  const grid = counts.map((count) => clamp(Math.round(count), 1, 256));
  if (counts.some((count, i) => Math.abs(count - grid[i]) > 0.05))
    source.approximate(`the cells do not divide the image, which is cut ${grid[0]} by ${grid[1]}.`);
  return grid;
}

function sheet(system: Source, image: NamedImage, isFlipped: boolean): ModuleDefinition {
  const [first, last] = ['startSpriteCellID', 'endSpriteCellID'].map((key) =>
    Math.floor(system.get(key).number(0, 0, 65535)),
  );
  const cycles = system.get('spriteCellChangeSpeed').number(1, 0, 1e6);
  const loop = system.get('spriteCellLoop').boolean(true);
  const random = system.get('spriteRandomStartCell');
  const isRandom = random.boolean(false) && last !== first;
  const [columns, rows] = readGrid(system, image, Math.max(first, last));
  const common = { type: 'textureSheet', columns, rows } as const;
  const cells = columns * rows;
  const count = last - first + 1;
  if (Math.max(first, last) >= cells)
    system.get('endSpriteCellID').approximate(`it is kept within the sheet's ${cells} cells.`);
  // Played fast with no loop, Babylon.js comes to rest one cell past the last.
  const overruns = !loop && cycles > 1 && last + 1 < cells && !isRandom;
  if (first === 0 && !overruns && !(isFlipped && rows > 1)) {
    if (isRandom && cycles > 0 && !(loop && Number.isInteger(cycles)))
      random.approximate('every cell is as likely a start.');
    return { ...common, frames: count, cycles, loop, randomStart: isRandom };
  }

  const progressOf = (share: number) => {
    const cell = clamp(Math.floor(first + count * share), 0, cells - 1);
    const row = Math.floor(cell / columns);
    return round(((isFlipped ? rows - 1 - row : row) * columns + (cell % columns) + 0.5) / cells);
  };
  if (isRandom && cycles === 0 && !isFlipped && count > 0)
    return {
      ...common,
      progress: { min: round(Math.min(first / cells, 1)), max: round(Math.min((last + 1) / cells, 1)) },
      loop: false,
    };
  if (isRandom) random.drop('a random start needs a sheet that plays from its top left cell.');
  if (Math.abs(count) * cycles > 256 && loop)
    system.get('spriteCellChangeSpeed').approximate('it skips cells, since at most 256 show in a life.');
  const steps = sampled((t) => [
    progressOf(loop ? (Math.min(t, 0.9999) * cycles) % 1 : Math.min(Math.min(t, 0.9999) * cycles, 1)),
  ]);
  const progress = curveOf(steps.filter(([, [place]], i) => i === 0 || place !== steps[i - 1][1][0]));
  return {
    ...common,
    progress: Array.isArray(progress) ? { keys: progress, interpolation: 'step' } : progress,
    loop: false,
  };
}
