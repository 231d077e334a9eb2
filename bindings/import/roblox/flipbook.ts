import type { Curve, ModuleDefinition } from '../../index.js';
import { MOST_KEYS } from '../toolkit/keys.js';
import { type Range, round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { readEnum, readRange } from './values.js';

const GRIDS = { None: 0, Grid2x2: 2, Grid4x4: 4, Grid8x8: 8, Custom: 0 };

export function flipbook(properties: Source, lifetime: Range): ModuleDefinition[] {
  const get = (name: string) => properties.get(`Flipbook${name}`);
  const layout = readEnum(get('Layout'), Object.keys(GRIDS) as (keyof typeof GRIDS)[], 'None');
  const [columns, rows] = ['SizeX', 'SizeY'].map((name) => get(name).number(1, 0, 256)).map((n) => GRIDS[layout] || n);
  const mode = readEnum(get('Mode'), ['Loop', 'OneShot', 'PingPong', 'Random'], 'Loop');
  const [slowest, fastest] = readRange(get('Framerate'), [1, 1], 0);
  const randomStart = get('StartRandom').boolean(false) || mode === 'Random' || undefined;
  // Studio's own error message, not a setting.
  get('Incompatible').settle();
  if (layout === 'None' || columns * rows <= 1) return [];

  const sheet = { type: 'textureSheet', columns, rows, randomStart } as const;
  if (mode === 'OneShot') return [{ ...sheet, loop: Boolean(randomStart) }];
  if (fastest === 0) return [{ ...sheet, progress: 0 }];
  const fps = round((slowest + fastest) / 2);
  if (slowest < fastest) get('Framerate').approximate(`every particle plays at the average, ${fps} frames a second.`);
  if (mode === 'Random') get('Mode').approximate('frames play in order, from a random one.');
  if (mode !== 'PingPong') return [{ ...sheet, fps }];

  const progress = backAndForth(columns * rows, (fps * (lifetime[0] + lifetime[1])) / 2);
  if (!progress) get('Mode').approximate('it turns back too often in a life, so the frames loop instead.');
  else if (lifetime[0] < lifetime[1]) get('Mode').approximate('the frame rate is right for the average lifetime only.');
  return [progress ? { ...sheet, progress } : { ...sheet, fps }];
}

/** Progress by age that turns in the middle of the last frame and of the first, so that each shows for its own time. */
function backAndForth(frames: number, shown: number): Curve | undefined {
  const leg = frames - 1;
  if (shown === 0 || shown / leg > MOST_KEYS / 4) return undefined;
  const progressAfter = (played: number) =>
    played < 0.5 ? played / frames : (0.5 + leg - Math.abs(((played - 0.5) % (2 * leg)) - leg)) / frames;
  const turns = [0];
  for (let played = leg + 0.5; played < shown; played += leg) turns.push(played);
  return [...turns, shown].map((played) => [round(played / shown), round(progressAfter(played))]);
}
