// The Trails module: a trail behind each particle, or one ribbon through them all.
import type { Curve, ModuleDefinition } from '../../index.js';
import { channelsAt } from '../toolkit/keys.js';
import { clamp, round } from '../toolkit/numbers.js';
import { gradientOf, isSingle, isSteady, overLife } from '../toolkit/paint.js';
import type { Source } from '../toolkit/source.js';
import { fitted, isCurved, isRange, meanOf, notNegative, times, valueAt } from '../toolkit/values.js';
import { colors, sizes } from './looks.js';
import { materialOf, WIDTH } from './renderer.js';
import { renderMode } from './rotation.js';
import { joined, moduleOf, type Part, readSteady, type System } from './system.js';
import { middleOf, multiplied, readEnum, readPaint, readValue, readVector } from './values.js';

const POINTS = 24;

export function trailMode({ source, renderer }: System) {
  const module = renderer.isGiven ? moduleOf(source, 'TrailModule') : undefined;
  if (module && module.get('textureMode').number(0) % 2 === 1)
    module.get('textureMode').approximate('the picture is stretched once along the strip, not repeated.');
  if (module && readVector(module.get('textureScale'), 1).some((factor) => factor !== 1))
    module.get('textureScale').drop('the picture is not scaled.');
  return module && readEnum(module.get('mode'), ['trail', 'ribbon']);
}

/** Where the particles themselves are not drawn, their colours and shading are the trail's to use. */
export function trail(system: System): Part {
  const { source, main, unit, life, lifetime } = system;
  const module = source.get('TrailModule');
  const ratio = module.get('ratio').number(1, 0, 1);
  if (ratio === 0) return {};
  if (ratio < 1) module.get('ratio').approximate('every particle has a trail.');
  const material = materialOf(system, 1);
  const isAlone = renderMode(system) === 'none';
  const inheritColor = module.get('inheritParticleColor').boolean(true);
  const inheritSize = module.get('sizeAffectsWidth').boolean(true);
  const own = isAlone ? undefined : materialOf(system, 0);
  if (
    own &&
    (own.render.intensity !== material.render.intensity || (inheritColor && own.tint.some((channel) => channel < 0.99)))
  )
    system.renderer
      .get('m_Materials')
      .approximate("trails also take the tint and brightness of the particles' material.");

  const byAge = readPaint(module.get('colorOverLifetime'));
  const isAgeKept = isAlone && inheritColor;
  if (!isAgeKept && !(isSteady(byAge) && isSingle(byAge)))
    module.get('colorOverLifetime').approximate('trails keep its middle colour.');
  const tint = isAgeKept
    ? material.tint
    : channelsAt(middleOf(byAge), 0.5).map((channel, i) => channel * material.tint[i]);
  if (typeof lifetime === 'object')
    module.get('lifetime').approximate('every trail is as long as for the mean lifetime.');
  const bySize = module.get('sizeAffectsLifetime').boolean(false) ? meanOf(readValue(main.get('startSize'), 1)) : 1;
  const { texture, blend = 'alpha', ...shading } = material.render;
  const strip: ModuleDefinition = {
    type: 'trail',
    lifetime: round(clamp(readSteady(module.get('lifetime'), 1) * life * bySize, 0.001, 1e6)),
    points: POINTS,
    minDistance: module.get('minVertexDistance').number(0.2, 0),
    width: times(readWidth(module.get('widthOverTrail')), inheritSize ? 1 : unit) as number | Curve,
    gradient: gradientOf(middleOf(multiplied(readAlong(module.get('colorOverTrail')), tint))),
    texture,
    blend,
    dieWithParticle: module.get('dieWithParticles').boolean(true),
    inheritSize,
    inheritColor,
    worldSpace: module.get('worldSpace').boolean(false),
  };
  const fading = isAgeKept && !(isSteady(byAge) && isSingle(byAge) && byAge[0][0][1].every((channel) => channel === 1));
  return {
    modules: [...(fading ? [overLife(byAge)] : []), strip],
    render: isAlone ? { ...shading, alphaFrom: undefined } : {},
  };
}

function readWidth(source: Source): number | Curve {
  const width = notNegative(readValue(source, 1), source);
  if (isRange(width)) source.approximate('every strip has the middle of its range.');
  return isRange(width) ? fitted((t) => meanOf(valueAt(width, t))) : (width as number | Curve);
}

function readAlong(source: Source) {
  const paint = readPaint(source);
  if (!isSingle(paint)) source.approximate('every strip is halfway between the two.');
  return paint;
}

/** The looks of an emitter that is drawn as the ribbon. Its head is the newest particle, so age stands for the way along it. */
export function ribbon(system: System): Part {
  const module = system.source.get('TrailModule');
  const material = materialOf(system, 1);
  if (module.get('ribbonCount').number(1) > 1)
    module.get('ribbonCount').approximate('all the particles are joined in one ribbon.');
  if (system.isChild && module.get('splitSubEmitterRibbons').boolean(false))
    module.get('splitSubEmitterRibbons').drop('the children of all parents are joined in one ribbon.');
  if (module.get('attachRibbonsToTransform').boolean(false))
    module.get('attachRibbonsToTransform').drop('the ribbon ends at its newest particle.');
  const [width, along] = [readWidth(module.get('widthOverTrail')), readAlong(module.get('colorOverTrail'))];
  if (isCurved(width) || !isSteady(along))
    module.approximate("the width and colour along the ribbon follow each particle's age.");
  return joined([
    module.get('sizeAffectsWidth').boolean(true) ? sizes(system, WIDTH) : { size: system.unit },
    module.get('inheritParticleColor').boolean(true) ? colors(system, material.tint) : { color: material.tint },
    {
      modules: [
        { type: 'sizeOverLife', curve: width },
        overLife(along),
        overLife(readPaint(module.get('colorOverLifetime'))),
      ],
      render: { ...material.render, mode: 'ribbon' },
    },
  ]);
}
