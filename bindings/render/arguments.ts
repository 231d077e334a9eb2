// Checks on what the adapters are given.
import { badArgument, checkFlag, checkFunction, checkOptions } from '../core/checks/arguments.js';
import { type Effect, MotesError, type ParticleWorld } from '../index.js';
import { type CustomMaterial, checkMaterials } from './custom-material.js';
import type { Look } from './look.js';
import { BUILT_IN_SPRITES, namesBuiltIn } from './sprites/built-in.js';

/** The options of every engine's view. */
export interface ViewOptions<Texture> {
  /**
   * Your own textures, for the names in `render.texture`. They stay yours to dispose of. Any other name is
   * loaded as a URL.
   *
   * A draw holds eight textures. A longer list takes a further draw for each eight, and is sorted only within each. A
   * texture sheet avoids that. The view keeps the materials and images that it used last until it is disposed of, so
   * that the next shot compiles and fetches nothing.
   */
  readonly textures?: Readonly<Record<string, Texture>> | ((name: string) => Texture | undefined);
  /** Your own shading, for the names in `render.material`. */
  readonly materials?: Readonly<Record<string, CustomMaterial>>;
  /**
   * Whether small emitters that look alike share a draw call. True by default. Without it, the engine can sort
   * each effect among the scene's other transparent objects.
   *
   * An emitter with a capacity above 4,096 always has a draw of its own. Smaller ones share one if they have the same
   * `render` settings, sheet and space, and the engine sorts that draw at its effects' mean depth.
   *
   * Where effects of different looks overlap on the screen, a shared draw is split to keep them in order. That adds at
   * most 24 draws to a frame, spent on the nearest effects. PixiJS has no depth, and splits nothing.
   */
  readonly batching?: boolean;
  /** Which effects it draws, so that one world can have layers. Asked when an effect is first to be drawn, and after an edit. */
  readonly filter?: (effect: Effect) => boolean;
  /** Hears of a texture that could not be loaded, or a setting that cannot be honoured. By default, `console.warn`. */
  readonly onWarning?: (warning: MotesError) => void;
}

export function checkView(world: ParticleWorld, options: ViewOptions<unknown> | undefined): void {
  if (typeof world?.on !== 'function' || !Array.isArray(world.effects))
    throw badArgument('a ParticleWorld', world, 'world');
  checkOptions(options, ['textures', 'materials', 'meshes', 'batching', 'filter', 'onWarning']);
  const { textures = {}, batching = true, filter = () => true, onWarning = () => {} } = options ?? {};
  if (Object(textures) !== textures || Array.isArray(textures))
    throw badArgument(
      'an object of textures by name, or a function from a name to a texture',
      textures,
      'options.textures',
    );
  if (options?.materials !== undefined) checkMaterials(options.materials);
  checkFlag(batching, 'options.batching');
  checkFunction(filter, 'options.filter');
  checkFunction(onWarning, 'options.onWarning');
}

/** The user's own texture of this name, if there is one. */
export function suppliedTexture<Texture>({ textures = {} }: ViewOptions<Texture>, name: string): Texture | undefined {
  if (typeof textures === 'function') return textures(name) ?? undefined;
  return Object.hasOwn(textures, name) ? textures[name] : undefined;
}

export function warnOfTexture({ onWarning = console.warn }: ViewOptions<unknown>, name: string, cause: unknown): void {
  const fault = namesBuiltIn(name)
    ? `is not one of ${BUILT_IN_SPRITES.join(', ')}`
    : "is not in the view's textures, and could not be loaded as a URL";
  const reason = `${JSON.stringify(name.slice(0, 200))} ${fault}. A soft disc is drawn instead.`;
  onWarning(new MotesError('missing-texture', reason, { path: 'render.texture', cause }));
}

/** The material that a look names. Without it, or without its code in this language, there is a warning. */
export function suppliedMaterial(
  { materials = {}, onWarning = console.warn }: ViewOptions<unknown>,
  { shading: { material: name } }: Look,
  language?: 'glsl' | 'wgsl',
): CustomMaterial | undefined {
  if (name === undefined) return undefined;
  const material = Object.hasOwn(materials, name) ? materials[name] : undefined;
  if (material && (!language || material[language] !== undefined)) return material;
  const fault = material ? `has no ${language}, which this renderer needs` : "is not in the view's materials";
  const reason = `${JSON.stringify(name.slice(0, 200))} ${fault}. The usual shading is drawn instead.`;
  onWarning(new MotesError('unsupported-setting', reason, { path: 'render.material' }));
  return undefined;
}

export function warnOfNoSurface({ onWarning = console.warn }: ViewOptions<unknown>): void {
  const reason = "has nothing to fade against. Set the view's depthTexture, or give the emitter a collision ground.";
  onWarning(new MotesError('unsupported-setting', `this ${reason}`, { path: 'render.softness' }));
}
