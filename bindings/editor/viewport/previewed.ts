// The effect as the viewport plays it, which differs from the file only in how it is drawn.
import type { EffectDefinition, EmitterDefinition } from '../../index.js';
import { MOST_MODULES } from '../model/emitters.js';
import { nameOf } from '../model/names.js';

const HIDDEN = { type: 'sizeOverLife', curve: 0 } as const;

export function previewed(definition: EffectDefinition, solo: readonly string[]): EffectDefinition {
  const emitters = definition.emitters
    .map((emitter, index) => (solo.length === 0 || solo.includes(nameOf(emitter, index)) ? emitter : hidden(emitter)))
    .map((emitter) => (definition.dimensions === 2 ? onScreen(emitter) : emitter));
  return { ...definition, emitters };
}

/** It goes on running, since it may be the parent of one that shows. */
function hidden(emitter: EmitterDefinition): EmitterDefinition {
  const modules = (emitter.modules ?? []).map((module) => (module.type === 'trail' ? { ...module, width: 0 } : module));
  return modules.length < MOST_MODULES ? { ...emitter, modules: [...modules, HIDDEN] } : { ...emitter, enabled: false };
}

/** As PixiJS draws it: a sprite has its image's shape, and a picture turns the right way though y is down. */
function onScreen(emitter: EmitterDefinition): EmitterDefinition {
  const { render } = emitter;
  if (!render?.texture) return emitter;
  return { ...emitter, render: { ...render, aspect: 'texture', textureTurns: (4 - (render.textureTurns ?? 0)) % 4 } };
}
