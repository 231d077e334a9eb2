import { MAX_EMITTERS } from '../../core/checks/limits.js';
import { mapTextures } from '../../core/definition/textures.js';
import { checkEffect, type EffectDefinition, type EmitterDefinition, emitterFields, MotesError } from '../../index.js';

/** Any longer URL is an embedded image, and is not worth repeating. */
const SHORT_URL = 2000;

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
  const report = checkEffect({ version: 1, ...effect, ...withSharedImages(effect.emitters.map(withoutDefaults)) });
  // A setting may be read twice, or shared by emitters.
  const distinct = new Map(warnings.map((warning) => [warning.message, warning]));
  if (report.effect) return { effect: report.effect, warnings: [...distinct.values()] };
  const [fault] = report.errors;
  throw new MotesError(fault.code, `the imported effect is more than Motes can hold. ${fault.message}`, {
    cause: fault,
  });
}

/** An embedded image that is used more than once moves to the effect's table. */
function withSharedImages(emitters: readonly EmitterDefinition[]): Pick<EffectDefinition, 'emitters' | 'textures'> {
  const seen = new Set<string>();
  const names = new Map<string, string>();
  const note = (url: string) => {
    if (url.length > SHORT_URL && seen.has(url) && !names.has(url)) names.set(url, `embedded:${names.size + 1}`);
    seen.add(url);
    return url;
  };
  for (const emitter of emitters) mapTextures(emitter, note);
  if (names.size === 0) return { emitters };
  return {
    emitters: emitters.map((emitter) => mapTextures(emitter, (url) => names.get(url) ?? url)),
    textures: Object.fromEntries(Array.from(names, ([url, name]) => [name, url])),
  };
}

function withoutDefaults(emitter: EmitterDefinition): EmitterDefinition {
  const isDefault = (name: string, value: unknown) =>
    JSON.stringify(value) === JSON.stringify(emitterFields[name as keyof typeof emitterFields].default) ||
    JSON.stringify(value) === '{}';
  return Object.fromEntries(Object.entries(emitter).filter(([name, value]) => !isDefault(name, value)));
}
