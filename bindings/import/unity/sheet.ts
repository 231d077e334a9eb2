// The Texture Sheet Animation module.
import { extentOf, sidesOf } from '../../core/checks/curves.js';
import type { ModuleDefinition, Value } from '../../index.js';
import { clamp, round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { either, isCurved, isRange, mapped, meanOf } from '../toolkit/values.js';
import { settingIn } from './assets.js';
import { referenceIn } from './documents.js';
import { readImage } from './material.js';
import { moduleOf, type Part, type System } from './system.js';
import { itemsOf, readEnum, readValue } from './values.js';

type Sheet = Omit<Extract<ModuleDefinition, { type: 'textureSheet' }>, 'type'>;

/** Unity saves a frame as a share of them all, which rounding may leave just short of its start. */
const NUDGE = 1e-5;

export function sheet(system: System): Part {
  const module = moduleOf(system.source, 'UVModule');
  if (!module) return {};
  for (const name of ['flipU', 'flipV'])
    if (module.get(name).number(0) > 0) module.get(name).drop('sprites are not flipped at random.');
  if (readEnum(module.get('mode'), ['grid', 'sprites']) === 'sprites') return sprites(module, system);

  const [columns, rows] = ['tilesX', 'tilesY'].map((name) => Math.round(module.get(name).number(1, 1, 256)));
  if (columns * rows === 1) return {};
  const grid = { type: 'textureSheet', columns, rows } as const;
  const play = timing(module);
  if (readEnum(module.get('animationType'), ['whole sheet', 'single row']) === 'whole sheet')
    return { modules: [{ ...grid, ...play }] };
  const choice = module.get(module.has('rowMode') ? 'rowMode' : 'randomRow');
  const rowMode = readEnum(choice, ['custom', 'random', 'mesh index'], 1);
  if (rowMode === 'random') return { modules: [{ ...grid, ...play, randomRow: true }] };
  const row = rowMode === 'custom' ? clamp(Math.round(module.get('rowIndex').number(0)), 0, rows - 1) : 0;
  if (row === 0) return { modules: [{ ...grid, ...play, frames: columns }] };
  if (play.fps || play.cycles || play.randomStart)
    module.get('rowIndex').approximate('this row plays once in each life, from its start.');
  const progress = mapped(
    readValue(module.get('frameOverTime'), 0),
    (share) => (row + clamp(share + NUDGE, NUDGE, 0.9999)) / rows,
  );
  return { modules: [{ ...grid, progress }] };
}

function timing(module: Source): Sheet {
  const start = readValue(module.get('startFrame'), 0);
  const [first, last] = extentOf(start);
  const isAnyFrame = isRange(start) && last - first > 0.7;
  const mode = readEnum(module.get('timeMode'), ['lifetime', 'speed', 'fps']);
  if (mode === 'speed') module.get('timeMode').approximate('frames follow the age, not the speed.');
  if (mode === 'fps') {
    if (!isAnyFrame && last > 0)
      module.get('startFrame').approximate(`it starts on ${isRange(start) ? 'any' : 'the first'} frame.`);
    return { fps: module.get('fps').number(30, 1e-6, 1e6), randomStart: isRange(start) || undefined };
  }

  const frame: Value =
    mode === 'speed'
      ? [
          [0, 0],
          [1, 1],
        ]
      : readValue(module.get('frameOverTime'), 0);
  const cycles = module.get('cycles').number(1, 0, 1e5);
  if (isAnyFrame || last <= 0) {
    const progress = mapped(frame, (share) => clamp(share + (isCurved(frame) ? 0 : NUDGE), 0, 1));
    return { progress, cycles: cycles === 1 ? undefined : cycles, randomStart: isAnyFrame || undefined };
  }
  // One cycle more makes room to start late.
  if (isRange(start))
    module.get('startFrame').approximate('a particle may change frames between the beats of the others.');
  const late = (side: Value, offset: number) =>
    mapped(side, (share) => clamp((share * cycles + offset + NUDGE) / (cycles + 1), 0, 1));
  const [low, high = low] = sidesOf(frame);
  const offsets = isCurved(start) ? [meanOf(start), meanOf(start)] : [first, last];
  return {
    progress: either([...sidesOf(late(low, offsets[0])), ...sidesOf(late(high, offsets[1]))]),
    cycles: round(cycles + 1),
  };
}

function sprites(module: Source, { scene }: System): Part {
  const texture = itemsOf(module.get('sprites')).flatMap((item) => {
    const sprite = item.get('sprite');
    const meta = scene.assets.get(referenceIn(sprite.value)?.guid ?? '')?.meta ?? '';
    if (settingIn(meta, 'spriteMode') !== '2') return readImage(sprite, scene)?.url ?? [];
    module.get('sprites').drop('sprites that are cut from an atlas are left out. Use a grid, or an image for each.');
    return [];
  });
  if (texture.length === 0) return {};
  if (texture.length === 1) return { render: { texture: texture[0], aspect: 'texture' } };
  return {
    render: { texture: texture.slice(0, 256), aspect: 'texture' },
    modules: [{ type: 'textureSheet', ...timing(module) }],
  };
}
