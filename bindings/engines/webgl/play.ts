import { badArgument, checkFlag, checkOptions, checkPositive, isCoordinate } from '../../core/checks/arguments.js';
import { STEERING_KEYS, type SteeringOptions } from '../../core/runtime/steering.js';
import { type AddOptions, type Effect, type EffectDefinition, MotesError, ParticleWorld } from '../../index.js';
import { checkView, type ViewOptions } from '../../render/arguments.js';
import { Player } from './player.js';
import { reachOf } from './reach.js';
import { createOverlay, sizeOf } from './surface.js';
import type { TextureSource } from './textures.js';

/** Options for {@link play}. */
export interface PlayOptions
  extends SteeringOptions,
    Pick<AddOptions, 'seed'>,
    Pick<ViewOptions<TextureSource>, 'materials' | 'onWarning'> {
  /** Where it plays, in CSS pixels from the top left of the window or of `canvas`. By default, in the middle. */
  readonly x?: number;
  /** As `x`, downwards. */
  readonly y?: number;
  /** A canvas of yours, which Motes then sizes and clears. By default, a clear overlay covers the window while needed. */
  readonly canvas?: HTMLCanvasElement;
  /** CSS pixels to a unit. By default, 1 in two dimensions, and a three-dimensional effect is fitted to the canvas. */
  readonly scale?: number;
  /**
   * Whether the effect goes once it has finished. True by default. Set it to false to `restart` or `emit` after that.
   */
  readonly autoDispose?: boolean;
  /** Plays even for a visitor who has asked for reduced motion. Otherwise it then finishes at once, unseen. */
  readonly essential?: boolean;
  /** Images for the names in `render.texture`. Any other name is loaded as a URL. */
  readonly textures?: Readonly<Record<string, TextureSource>>;
}

const KEYS = ['x', 'y', 'canvas', 'scale', 'autoDispose', 'essential', 'seed', 'textures', 'materials', 'onWarning'];

/** The share of the canvas's shorter side that a fitted effect reaches from its origin. */
const FITTED = 0.5;

const players = /* @__PURE__ */ new WeakMap<object, Player>();

/**
 * Plays an effect over the page, or on a canvas, with nothing else to set up.
 *
 * It follows the size and the pixel ratio, asks for frames only while something plays, and goes on after a lost
 * context. All the effects of a canvas share its `textures`, `materials` and `onWarning`.
 *
 * A three-dimensional effect, or any with a `scale`, keeps its own units, with their origin at `x`, `y`. In three
 * dimensions it is seen with y up, and a trial of its first three seconds fits it to the canvas.
 *
 * @example
 * button.onclick = (event) => play(confetti, { x: event.clientX, y: event.clientY });
 */
export function play(definition: EffectDefinition, options?: PlayOptions): Effect {
  checkOptions(options, [...KEYS, ...STEERING_KEYS]);
  if (typeof document === 'undefined')
    throw new MotesError('unsupported-engine', 'play needs a page. Call it from an event handler, not on a server.');
  const { canvas, textures, materials, onWarning, ...others } = options ?? {};
  if (canvas !== undefined && canvas?.nodeName !== 'CANVAS')
    throw badArgument('a canvas element', canvas, 'options.canvas');
  const [width, height] = canvas ? sizeOf(canvas) : [innerWidth, innerHeight];
  const { x = width / 2, y = height / 2, scale, essential = false, autoDispose = true, ...given } = others;
  for (const [name, value] of Object.entries({ x, y }))
    if (!isCoordinate(value)) throw badArgument('a finite number', value, `options.${name}`);
  if (scale !== undefined) checkPositive(scale, 'options.scale');
  checkFlag(essential, 'options.essential');

  const player = playerOf(canvas);
  if (!player) return playUnseen(definition, given, onWarning);
  checkView(player.world, { textures, materials, onWarning });
  Object.assign(player.options.textures, textures);
  Object.assign(player.options.materials, materials);
  if (onWarning) player.onWarning = onWarning;
  const isFlat = definition?.dimensions === 2;
  const fitted = () => (FITTED * Math.min(width, height)) / reachOf(definition, given);
  const effect =
    isFlat && scale === undefined
      ? player.add(definition, { ...given, autoDispose, position: [x, y] })
      : player.add(definition, { ...given, autoDispose }, { x, y, scale: scale ?? fitted() });
  if (!essential) player.optional.add(effect);
  return effect;
}

function playerOf(canvas: HTMLCanvasElement | undefined): Player | undefined {
  const known = players.get(canvas ?? document);
  if (known && !known.world.disposed) return known;
  const gl = (canvas ?? createOverlay()).getContext('webgl2', { antialias: false });
  if (!gl && canvas) throw new MotesError('unsupported-engine', 'this canvas gives no WebGL 2 context.');
  if (!gl) return undefined;
  const player = new Player(gl, !canvas);
  players.set(canvas ?? document, player);
  return player;
}

/** A decoration must not break the handler that asked for it, nor leave it waiting for `finished`. */
function playUnseen(definition: EffectDefinition, options: AddOptions, onWarning: PlayOptions['onWarning']): Effect {
  const effect = new ParticleWorld().add(definition, options);
  (onWarning ?? console.warn)(
    new MotesError('unsupported-engine', 'this browser has no WebGL 2, so nothing is shown.'),
  );
  effect.stop();
  effect.clear();
  requestAnimationFrame(() => effect.world.update(1 / 60));
  return effect;
}
