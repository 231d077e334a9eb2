// Passes changes of props on to an effect. What has not changed is left alone, since the ref may have steered it.
import type { AddOptions, Effect, EffectDefinition } from '../../index.js';

const DEFAULTS = {
  timeScale: 1,
  rateScale: 1,
  speedScale: 1,
  sizeScale: 1,
  lifetimeScale: 1,
  opacity: 1,
  tint: '#ffffff',
} as const;

/** The props that steer an effect while it plays. One that is taken away goes back to its default. */
export interface Steering extends Pick<AddOptions, Exclude<keyof typeof DEFAULTS, 'timeScale'> | 'params'> {
  /** A changed one is taken up as by `effect.set`, so the living particles stay. */
  readonly definition: EffectDefinition;
  /** Multiplies its time. */
  readonly timeScale?: number;
  /** Freezes its particles and its clock. */
  readonly paused?: boolean;
  /** While false, nothing is born, and the living finish. True by default. */
  readonly emitting?: boolean;
}

/** `was` and `now` are copies made by {@link copyOf}. */
export function steer(effect: Effect, was: Steering, now: Steering): void {
  const isEdited = differs(was.definition, now.definition);
  if (isEdited) effect.set(now.definition);
  for (const key of Object.keys(DEFAULTS) as (keyof typeof DEFAULTS)[]) {
    if (differs(was[key], now[key])) Object.assign(effect, { [key]: now[key] ?? DEFAULTS[key] });
  }
  for (const name of Object.keys({ ...was.params, ...now.params })) {
    if (!isEdited && !differs(was.params?.[name], now.params?.[name])) continue;
    const value = now.params?.[name] ?? defaultOf(effect, now.definition, name);
    if (value !== undefined) effect.setParam(name, value);
  }
  const { paused = false, emitting = true } = now;
  if (paused === (was.paused ?? false) && emitting === (was.emitting ?? true)) return;
  effect.play();
  if (paused) effect.pause();
  if (!emitting) effect.stop();
}

/** Vectors are often changed in place, which only a copy can show. */
export function copyOf(steering: Steering): Steering {
  const copy = <Value>(value: Value): Value =>
    typeof value === 'object' && value
      ? ((Symbol.iterator in value ? [...(value as [])] : { ...value }) as Value)
      : value;
  const params = Object.entries(steering.params ?? {}).map(([name, value]) => [name, copy(value)]);
  return { ...steering, tint: copy(steering.tint), params: Object.fromEntries(params) };
}

/** Props are often written in line, and so are new objects in each render. */
function differs(a: unknown, b: unknown): boolean {
  return a !== b && JSON.stringify(a) !== JSON.stringify(b);
}

function defaultOf(effect: Effect, { params }: EffectDefinition, name: string) {
  return params?.[name] && (params[name].default ?? effect.getParam(name));
}
