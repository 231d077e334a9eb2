// A sprite's size, angle and way of facing.
import { sidesOf } from '../../core/checks/curves.js';
import type { Curve, EmitterDefinition, ModuleDefinition, RenderSettings, Value } from '../../index.js';
import { CRAWL } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { either, inDegrees, isCurved, mapped, times } from '../toolkit/values.js';
import { picture } from './picture.js';
import { atBirth, halfStepOf } from './schedule.js';
import { readFactors, readOverDuration, readRange, type Setting } from './values.js';

type Render = NonNullable<EmitterDefinition['render']>;

type Drawn = EmitterDefinition & { readonly modules: ModuleDefinition[]; readonly render: Render };

const BLENDS: Record<number, RenderSettings['blend']> = { 0: 'additive', 1: 'alpha', 2: 'additive', 3: 'multiply' };

const BILLBOARDS: Record<number, RenderSettings['mode']> = {
  2: 'upright',
  7: 'billboard',
  8: 'stretched',
  9: 'stretched',
};

/** @param isStill - It is launched with no speed. */
export function drawing(system: Source, setting: Setting, isStill: boolean): Drawn {
  const { modules: sheet, ...image } = picture(system, setting);
  const { modules: growth, size, scale } = sizes(system);
  const rotation = inDegrees(readRange(system, 'InitialRotation', 0));
  const steadySpin = readRange(system, 'AngularSpeed', 0);
  const spin = inDegrees(readFactors(system.get('angularSpeedGradients')) ?? steadySpin);
  const render: Render = {
    ...image,
    ...readBlend(system, image.texture),
    order: system.get('renderingGroupId').number(0, 0, 1000) || undefined,
  };
  if (system.has('customShader')) system.get('customShader').drop('write it again as a material of the view.');
  if (
    system
      .get('textureMask')
      .numbers([1, 1, 1, 1])
      .some((part) => part !== 1)
  )
    system.get('textureMask').drop('every channel of the texture is used.');

  const modules = [...growth, ...sheet];
  const billboard = system.get('billboardMode');
  const mode = system.get('isBillboardBased').boolean(true)
    ? (BILLBOARDS[billboard.number(7)] ?? 'billboard')
    : 'oriented';
  if (mode === 'stretched') {
    if (billboard.number() === 9) billboard.approximate('it faces the camera, and so is not foreshortened.');
    const quarters = typeof rotation === 'number' ? Math.round(rotation / 90) : 0;
    if (spin !== 0 || typeof rotation !== 'number' || Math.abs(rotation - 90 * quarters) > 1)
      billboard.approximate('a stretched sprite keeps to its movement, and takes no other angle or spin.');
    // In Babylon.js the picture's top leads, and speed adds no length.
    const textureTurns = (quarters + 3) & 3;
    return {
      size,
      scale: textureTurns % 2 && scale ? [scale[1], scale[0]] : scale,
      modules,
      render: { ...render, mode, stretch: 0, textureTurns },
    };
  }
  if (isCurved(spin)) modules.push({ type: 'spinOverLife', curve: spin });
  const turned = { size, scale, rotation, angularVelocity: isCurved(spin) ? 0 : spin };
  if (mode !== 'oriented')
    return { ...turned, modules, render: { ...render, mode: mode === 'billboard' ? undefined : mode } };
  // It lies across its direction, which it keeps from birth if it has no speed.
  modules.push({ type: 'faceVelocity', atBirth: isStill || undefined });
  return {
    ...turned,
    ...(isStill && { speed: CRAWL }),
    rotation3d: [0, 90 * setting.mirror, 0],
    modules,
    render: { ...render, mode },
  };
}

function readBlend(system: Source, texture: string | undefined): Render {
  const source = system.get('blendMode');
  const mode = source.number(0);
  const blend = BLENDS[mode] ?? (mode === -1 ? 'multiply' : 'alpha');
  if (!BLENDS[mode]) source.approximate(`Motes has no such blend, and uses "${blend}".`);
  // ONEONE adds the colour whatever the alpha.
  return { blend: blend === 'alpha' ? undefined : blend, alphaFrom: mode === 0 && texture ? 'none' : undefined };
}

function sizes(system: Source): { size: Value; scale?: Value[]; modules: ModuleDefinition[] } {
  const unsigned = (value: Value) => mapped(value, Math.abs);
  const range = readRange(system, 'Size', 1);
  const byAge = readFactors(system.get('sizeGradients'), halfStepOf(system)) ?? range;
  const sides = ['ScaleX', 'ScaleY'].map((name) => unsigned(readRange(system, name, 1)));
  // Babylon.js reads no scale at all when this one is 0.
  const [x, y] = system.get('minScaleX').number(1) === 0 ? [1, 1] : sides;
  const isEven = typeof x === 'number' && x === y;
  const byTime = atBirth(readOverDuration(system, 'startSizeGradients') ?? 1, system);
  const starts = sidesOf(times(isCurved(byAge) ? 1 : byAge, isEven ? x : 1)) as number[];
  return {
    size: unsigned(either(starts.map((start) => times(byTime, start) as number | Curve))),
    scale: isEven ? undefined : [x, y],
    modules: isCurved(byAge) ? [{ type: 'sizeOverLife', curve: unsigned(byAge) }] : [],
  };
}
