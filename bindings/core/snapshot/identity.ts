// How a snapshot's definitions and effects are recognised in a world.
import type { EffectDefinition } from '../definition/types.js';
import { hashSeed, hashText, mix } from '../math/hash.js';
import type { EffectState } from '../runtime/effect-state.js';

const known = new WeakMap<EffectDefinition, { text: string; hash: number }>();

/** A plan's definition never changes, so it is written out only once. */
export function written(definition: EffectDefinition): { text: string; hash: number } {
  let entry = known.get(definition);
  if (!entry) {
    const text = JSON.stringify(definition);
    entry = { text, hash: hashText(text) };
    known.set(definition, entry);
  }
  return entry;
}

/** Tells apart effects that have one id in different worlds, or on different sides of a rollback. */
export function originOf(effect: EffectState): number {
  const { origin, firstSeed } = effect;
  return typeof origin === 'number' ? origin : mix(written(origin).hash, hashSeed(firstSeed)) >>> 0;
}
