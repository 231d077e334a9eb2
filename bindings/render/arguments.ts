// Checks on what the adapters are given.
import { badArgument, checkFlag, checkFunction, checkOptions } from '../core/checks/arguments.js';
import { type Effect, MotesError, type ParticleWorld } from '../index.js';

/** The options of every engine's view. */
export interface ViewOptions<Texture> {
  /**
   * Your own textures, for the names in `render.texture`. They stay yours to dispose of. Any other name is
   * loaded as a URL.
   */
  readonly textures?: Readonly<Record<string, Texture>> | ((name: string) => Texture | undefined);
  /**
   * Whether small emitters that look alike share a draw call. True by default. Without it, the engine can sort
   * each effect among the scene's other transparent objects.
   */
  readonly batching?: boolean;
  /** Which effects it draws, so that one world can have layers. Asked when an effect is first to be drawn, and after an edit. */
  readonly filter?: (effect: Effect) => boolean;
  /** Hears of a texture that could not be loaded. By default, `console.warn`. */
  readonly onWarning?: (warning: MotesError) => void;
}

export function checkView(world: ParticleWorld, options: ViewOptions<unknown> | undefined): void {
  if (typeof world?.on !== 'function' || !Array.isArray(world.effects))
    throw badArgument('a ParticleWorld', world, 'world');
  checkOptions(options, ['textures', 'batching', 'filter', 'onWarning']);
  const { textures = {}, batching = true, filter = () => true, onWarning = () => {} } = options ?? {};
  if (Object(textures) !== textures || Array.isArray(textures))
    throw badArgument(
      'an object of textures by name, or a function from a name to a texture',
      textures,
      'options.textures',
    );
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
  const reason = `${JSON.stringify(name.slice(0, 200))} is not in the view's textures, and could not be loaded as a URL. A soft disc is drawn instead.`;
  onWarning(new MotesError('missing-texture', reason, { path: 'render.texture', cause }));
}
