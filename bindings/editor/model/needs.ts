// What an effect names but does not hold.
import { withUrls } from '../../core/definition/textures.js';
import type { EffectDefinition } from '../../index.js';

export interface Needs {
  readonly textures: readonly string[];
  readonly meshes: readonly string[];
  readonly materials: readonly string[];
  readonly plugins: readonly string[];
}

export function needsOf(effect: EffectDefinition): Needs {
  const emitters = effect.emitters.map((emitter) => withUrls(emitter, effect.textures));
  const modules = emitters.flatMap((emitter) => emitter.modules ?? []);
  const outside = (names: readonly unknown[]) => [
    ...new Set(names.filter((name): name is string => typeof name === 'string' && !/^(builtin:|data:|$)/.test(name))),
  ];
  const trailTextures = modules.map((module) => (module.type === 'trail' ? module.texture : undefined));
  return {
    textures: outside([...emitters.flatMap(({ render }) => render?.texture), ...trailTextures]),
    meshes: outside(emitters.map(({ render }) => render?.mode === 'mesh' && render.mesh)),
    materials: outside(emitters.map(({ render }) => render?.material)),
    plugins: outside(modules.map(({ type }) => type.includes('.') && type)),
  };
}

/** What someone who is sent only the effect's text will be without, such as `the texture “a.png”`. */
export function missingFromText(effect: EffectDefinition): string[] {
  const { textures, meshes, materials, plugins } = needsOf(effect);
  const local = textures.filter((url) => !/^https?:\/\/(?!(localhost|127\.0\.0\.1)[:/])/i.test(url));
  return Object.entries({ texture: local, mesh: meshes, material: materials, plugin: plugins }).flatMap(
    ([kind, names]) => names.map((name) => `the ${kind} “${name}”`),
  );
}
