import { MAX_EMITTERS } from '../../core/checks/limits.js';
import { checkEffect, type EffectDefinition, type EmitterDefinition, emitterFields, MotesError } from '../../index.js';

/** An imported effect, and what it lacks. */
export interface Imported {
  /** A plain definition, ready for `world.add` or to be saved as JSON. */
  readonly effect: EffectDefinition;
  /** One for each setting that was left out (`not-imported`) or changed (`approximated`), with its path in the source. */
  readonly warnings: readonly MotesError[];
}

/** Refuses too many before any is converted. */
export function checkEmitterCount(count: number): void {
  if (count > MAX_EMITTERS)
    throw new MotesError(
      'limit',
      `it has ${count} emitters, and an effect holds at most ${MAX_EMITTERS}. Save a part of it as a file of its own.`,
    );
}

/** Leaves out the settings that only repeat a default, and makes sure that the rest is an effect. */
export function finish(effect: EffectDefinition, warnings: readonly MotesError[]): Imported {
  const report = checkEffect({ version: 1, ...effect, emitters: effect.emitters.map(withoutDefaults) });
  if (report.effect) return { effect: report.effect, warnings };
  const [fault] = report.errors;
  throw new MotesError(fault.code, `the imported effect is more than Motes can hold. ${fault.message}`, {
    cause: fault,
  });
}

function withoutDefaults(emitter: EmitterDefinition): EmitterDefinition {
  const isDefault = (name: string, value: unknown) =>
    JSON.stringify(value) === JSON.stringify(emitterFields[name as keyof typeof emitterFields].default) ||
    JSON.stringify(value) === '{}';
  return Object.fromEntries(Object.entries(emitter).filter(([name, value]) => !isDefault(name, value)));
}
