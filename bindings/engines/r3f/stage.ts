import { createContext, useContext } from 'react';
import { Group, Matrix4, type Object3D } from 'three';
import { type AddOptions, type Effect, type EffectDefinition, MotesError, type ParticleWorld } from '../../index.js';
import type { ParticleView } from '../three/index.js';

/**
 * What a `<Particles>` shares with all inside it. It opens when first used, since React runs the effects of children
 * before their parent's, and it can open again, since React may mount the same state again.
 */
export class Stage {
  readonly world: ParticleWorld;
  /** Holds the view. Its coordinates are the world's. */
  readonly root = new Group();
  readonly #createView: () => ParticleView;
  readonly #effects = new WeakSet<Effect>();
  #view: ParticleView | undefined;

  constructor(world: ParticleWorld, createView: () => ParticleView) {
    this.world = world;
    this.#createView = createView;
  }

  open(): ParticleView {
    if (!this.#view) {
      this.#view = this.#createView();
      this.root.add(this.#view);
    }
    return this.#view;
  }

  /** Adds an effect that goes when the stage closes. */
  add(definition: EffectDefinition, options: AddOptions): Effect {
    const effect = this.world.add(definition, options);
    this.#effects.add(effect);
    return effect;
  }

  /** Adds an effect at an object's pose, so that it prewarms there, and keeps it there. */
  addAt(anchor: Object3D, definition: EffectDefinition, options: AddOptions): Effect {
    const view = this.open();
    view.updateWorldMatrix(true, false);
    anchor.updateWorldMatrix(true, false);
    const transform = new Matrix4().copy(view.matrixWorld).invert().multiply(anchor.matrixWorld).elements;
    return view.attach(this.add(definition, { ...options, transform }), anchor, { hideWithNode: true });
  }

  close(): void {
    for (const effect of this.world.effects) if (this.#effects.has(effect)) effect.dispose();
    this.#view?.dispose();
    this.#view = undefined;
  }
}

export const StageContext = /* @__PURE__ */ createContext<Stage | undefined>(undefined);

export function useStage(user: string): Stage {
  const stage = useContext(StageContext);
  if (!stage) throw new MotesError('invalid-argument', `${user} must be inside <Particles>.`);
  return stage;
}
