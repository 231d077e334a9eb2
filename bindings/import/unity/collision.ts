import type { ModuleDefinition } from '../../index.js';
import { clamp, round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { referenceIn } from './documents.js';
import { moduleOf, type Part, placeOf, readSteady, type System } from './system.js';
import { itemsOf, readEnum } from './values.js';

export function collision({ source, scene }: System): Part {
  moduleOf(source, 'TriggerModule')?.drop(
    "the scene's triggers are not imported. Use a killZone, or a collider with trigger.",
  );
  const module = moduleOf(source, 'CollisionModule');
  if (!module) return {};
  // Each gained its prefix when it became a curve.
  const share = (name: string, old: string, fallback: number) => {
    const setting = module.get(module.has(old) ? old : name);
    const value = readSteady(setting, fallback);
    if (value > 1) setting.approximate('it is taken as 1.');
    return clamp(value, 0, 1);
  };
  const dampen = share('m_Dampen', 'dampen', 0);
  const loss = share('m_EnergyLossOnCollision', 'energyLossOnCollision', 0);
  const response = {
    type: 'collision',
    radiusScale: module.has('particleRadius') ? 0 : round(module.get('radiusScale').number(1, 0) / 2),
    bounce: round(share('m_Bounce', 'bounce', 1) * (1 - dampen)),
    friction: dampen || undefined,
    ...(loss === 1 ? { kill: true } : { lifetimeLoss: loss || undefined }),
  } as const;
  if (module.get('particleRadius').number(0) > 0.01)
    module.get('particleRadius').approximate('particles collide as points.');
  if (module.get('minKillSpeed').number(0) > 0) module.get('minKillSpeed').drop('slow particles survive a hit.');
  if (module.get('maxKillSpeed').number(1e4, 0, 1e39) < 1e4)
    module.get('maxKillSpeed').drop('fast particles survive a hit.');
  if (module.get('colliderForce').number(0) > 0)
    module.get('colliderForce').drop('particles push nothing. Listen for collision events.');

  if (readEnum(module.get('type'), ['planes', 'world']) === 'world') {
    module
      .get('type')
      .approximate("the scene's colliders are not imported, so particles hit those that you give the world.");
    const layers = module
      .get('collidesWith')
      .get('m_Bits')
      .number(2 ** 32 - 1, 0, 2 ** 32 - 1);
    return { modules: [{ ...response, providers: true, layerMask: layers < 2 ** 32 - 1 ? layers : undefined }] };
  }
  const planes: Source[] = [
    ...itemsOf(module.get('m_Planes')),
    ...[0, 1, 2, 3, 4, 5].map((i) => module.get(`plane${i}`)),
  ];
  return {
    modules: planes.flatMap((plane): ModuleDefinition[] => {
      const reference = referenceIn(plane.value);
      const transform = reference && scene.objects.get(reference.fileID);
      if (reference && !transform) plane.drop('the file does not hold this plane.');
      if (!transform) return [];
      const node = scene.nodeOf(transform);
      plane.approximate('this plane stays where it is in the world, when the effect moves.');
      return [{ ...response, ground: placeOf(node, scene), groundNormal: node.rotation[1].map(round) }];
    }),
  };
}
