import { extentOf } from '../../core/checks/curves.js';
import type { Curve, EmitterDefinition, ModuleDefinition } from '../../index.js';
import { clamp, round } from '../toolkit/numbers.js';
import { FRAME, lagged } from '../toolkit/stepping.js';
import { isRange, mapped, meanOf, times, valueAt } from '../toolkit/values.js';
import { readValue, typeOf } from './generators.js';
import { geometryOf, readGeometry, type Vertices } from './geometry.js';
import { readMaterial } from './material.js';
import { upTo } from './release.js';
import { behaviorsOf, ignore, lastOf, type System } from './system.js';

type Render = NonNullable<EmitterDefinition['render']>;

/** With no texture, three.quarks fills the whole quad. */
const BLANK = 'builtin:square';

const QUAD: Vertices = {
  positions: [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0],
  indices: [0, 1, 2, 0, 2, 3],
  uvs: [0, 0, 1, 0, 1, 1, 0, 1],
};

export function drawing(system: System, isOpaque: boolean): { render: Render; modules: ModuleDefinition[] } {
  const { ps, mode } = system;
  const shading = readMaterial(system, isOpaque);
  const sheet = readSheet(system);
  const settings = ps.get('rendererEmitterSettings');
  // Each mode reads its own of these, and they stay in the file when the mode changes.
  for (const key of ['speedFactor', 'lengthFactor', 'startLength', 'followLocalOrigin', 'geometry']) settings.get(key);
  for (const key of ['speedFactor', 'instancingGeometry']) ps.get(key);
  if (ps.get('layers').number(1, -(2 ** 32), 2 ** 32) > 1) ps.get('layers').drop('set the layers on the view.');
  const render: Render = {
    ...shading,
    texture: shading.texture ?? BLANK,
    order: ps.get('renderOrder').number(0, -1000, 1000) || undefined,
    softness: readSoftness(system),
    frameBlend: (ps.get('blendTiles').boolean(false) && sheet.length > 0) || undefined,
  };
  const modules = shading.texture ? sheet : [];
  if (mode !== 'trail') ignore(system, 'WidthOverLength');
  const shaped = (shape: Render, more: ModuleDefinition[] = []) => ({
    render: { ...render, ...shape, ...(!system.isVisible && { mode: 'none' as const }) },
    modules: system.isVisible ? [...modules, ...more] : modules,
  });
  if (mode === 'trail') return shaped({ mode: 'none' }, [trail(system, render.texture as string)]);
  if (mode === 'stretched') return shaped(streak(system));
  if (mode === 'mesh') return shaped(mesh(system, shading));
  return shaped({ mode: mode === 'billboard' ? undefined : mode });
}

function readSoftness({ ps }: System): number | undefined {
  const [near, far] = ['softNearFade', 'softFarFade'].map((key) => ps.get(key).number(0));
  if (!ps.get('softParticles').boolean(false) || far <= 0) return undefined;
  if (near !== 0) ps.get('softNearFade').approximate('the fade starts at the surface itself.');
  return far;
}

function readSheet(system: System): ModuleDefinition[] {
  const { ps } = system;
  const [columns, rows] = ['uTileCount', 'vTileCount'].map((key) => Math.round(ps.get(key).number(1, 1, 256)));
  // A frame that is not a curve no longer changes anything.
  const played = behaviorsOf(system, 'FrameOverLife').filter(
    ({ source }) => upTo(system, '0.11') || typeOf(source.get('frame'), ['PiecewiseBezier']),
  );
  ignore(system, 'FrameOverLife');
  const start = valueAt(readValue(ps.get('startTileIndex'), 0), 0);
  const source = played.at(-1)?.source.get('frame') ?? ps.get('startTileIndex');
  const tile = played.length > 0 ? lagged(readValue(source), system.lag) : start;
  const cells = columns * rows;
  if (cells === 1) return [];
  if (played.length > 0 && upTo(system, '0.10.8') && isRange(tile))
    source.approximate('the release that saved it draws again in every frame, and Motes keeps one tile for life.');
  const [first, last] = extentOf(tile);
  if (first <= -1 || last >= cells + 1) source.approximate(`it is kept within the sheet's ${cells} tiles.`);
  // A little is added, so that rounding never gives the tile before.
  const progress = mapped(tile, (index) => clamp((index + (isRange(tile) ? 0 : 0.01)) / cells, 0, 1));
  return [{ type: 'textureSheet', columns, rows, progress, loop: false }];
}

/** The picture's left edge is on the particle, and the rest trails behind. */
function streak(system: System): Render {
  const { ps } = system;
  const settings = ps.get('rendererEmitterSettings');
  const stretch = (ps.has('speedFactor') ? ps : settings).get('speedFactor').number(0, 0);
  const stretchLength = settings.get('lengthFactor').number(0, 0, 1e6);
  // It used to grow both ways from a whole sprite.
  if (upTo(system, '0.10.8')) return { mode: 'stretched', stretch, stretchBySize: true };
  return {
    mode: 'stretched',
    stretch: stretch || 0.001,
    stretchLength,
    stretchBySize: true,
    pivot: [0.5, 0],
    textureTurns: 2,
  };
}

function mesh(system: System, { texture, lit, flipY }: Render): Render {
  const entry = geometryOf(system);
  const vertices = (entry && readGeometry(entry)) ?? QUAD;
  if (lit && !texture) return { mode: 'mesh', texture: undefined, mesh: { ...vertices, uvs: undefined } };
  const uvs = texture
    ? vertices.uvs?.map((part, at) => (flipY && at % 2 ? round(1 - part) : part))
    : Array((2 * vertices.positions.length) / 3).fill(0.5);
  return { mode: 'mesh', flipY: undefined, mesh: { ...vertices, uvs } };
}

function trail(system: System, texture: string): ModuleDefinition {
  const { ps, placement } = system;
  const settings = ps.get('rendererEmitterSettings');
  const length = (ps.has('startLength') ? ps : settings).get('startLength');
  const frames = Math.max(meanOf(readValue(length, 30)), 1);
  ps.get('renderMode').approximate(
    "a trail is as long as it is at 60 frames a second, and all of it has its particle's present colour and size.",
  );
  if (settings.get('followLocalOrigin').boolean(false))
    settings
      .get('followLocalOrigin')
      .drop("for a trail that follows the effect, use local space, no speed and the trail's worldSpace.");
  const profile = lastOf(system, 'WidthOverLength')?.source.get('width');
  const width = profile && mapped(times(readValue(profile), placement.speedScale), Math.abs);
  return {
    type: 'trail',
    lifetime: round(frames * FRAME),
    points: clamp(Math.round(frames), 2, 64),
    texture,
    ...(width !== undefined && {
      width: isRange(width) ? meanOf(width) : (width as number | Curve),
      inheritSize: false,
    }),
  };
}
