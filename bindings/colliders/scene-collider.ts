// What the engines' `MeshCollider`s share.
import { JOIN_LEVEL, worldStates } from '../core/api/insides.js';
import { ANSWERS, AnswerAt } from '../core/memory/generated/level-layout.js';
import type { WorldState } from '../core/runtime/world-state.js';
import type { CollisionContext } from '../index.js';
import { Level } from './level.js';
import { Survey } from './survey.js';

/** Tells a survey of every mesh. */
export type Walker = (survey: Survey) => void;

/** A level of its own, for one that is called from another provider. */
interface Standalone {
  readonly level: Level;
  readonly survey: Survey;
  steps: number;
}

export class SceneCollider {
  readonly #walk: Walker;
  readonly #standalones = new WeakMap<WorldState, Standalone>();

  /** @internal */
  constructor(walk: Walker) {
    this.#walk = walk;
    // Out of the class's type, which has only what a user may call.
    Object.defineProperty(this, JOIN_LEVEL, { value: (world: WorldState) => this.#join(world) });
  }

  /** @internal Vue leaves a tagged object unwrapped. Its proxy could not reach private fields. */
  get [Symbol.toStringTag](): string {
    return 'MeshCollider';
  }

  /** For a provider of your own that passes its context on. A world calls it only if it is overridden. */
  collide(context: CollisionContext): void {
    const { level } = this.#standalone(worldStates.get(context.emitter.effect.world) as WorldState);
    const { f64, f32, i32, kernels } = level.space;
    const { numbers } = level;
    const moves = context.endTime > context.startTime;
    for (let i = 0; i < context.count; i++) {
      if (!context.isAlive(i)) continue;
      f64[numbers] = context.previousX[i];
      f64[numbers + 1] = context.previousY[i];
      f64[numbers + 2] = context.previousZ[i];
      f64[numbers + 3] = context.positionX[i];
      f64[numbers + 4] = context.positionY[i];
      f64[numbers + 5] = context.positionZ[i];
      f64[numbers + 6] = context.radius[i];
      f64[numbers + 7] = context.moveTime[i];
      f64[numbers + 8] = moves ? Math.min(context.moveTime[i] / context.deltaTime, 1) : 0;
      const planes = kernels.findPlanes(context.layerMask);
      for (let plane = 0; plane < planes; plane++) {
        const row = level.landing + ANSWERS + plane * AnswerAt.BYTES;
        const p = (row + AnswerAt.position) >> 2;
        const n = (row + AnswerAt.normal) >> 2;
        const collider = i32[(row + AnswerAt.collider) >> 2];
        const speed = f32[(row + AnswerAt.velocity) >> 2];
        context.hit(i, f32[p], f32[p + 1], f32[p + 2], f32[n], f32[n + 1], f32[n + 2], collider, speed);
      }
    }
  }

  #join(world: WorldState): (() => void) | undefined {
    // A subclass with a `collide` of its own expects to be called.
    if (this.collide !== SceneCollider.prototype.collide) return undefined;
    const level = Level.of(world);
    const survey = new Survey(level);
    const look = (steps: number): void => {
      const { tick } = world;
      survey.seconds = steps < 0 ? -1 : Math.max(steps * tick.dt + tick.remainder - world.remainder, 0);
      this.#walk(survey);
      survey.conclude();
    };
    // Trees are built now, rather than in the frame of the first shot.
    look(-1);
    const stops = [
      level.surveyors.add(look),
      level.onRewind.add(() => survey.forgetPlaces()),
      world.onShift.add((shift) => survey.shift(shift)),
    ];
    return () => {
      for (const stop of stops) stop();
      survey.conclude();
    };
  }

  #standalone(world: WorldState): Standalone {
    let own = this.#standalones.get(world);
    if (!own) {
      const level = new Level(world);
      const survey = new Survey(level);
      world.onShift.add((shift) => survey.shift(shift));
      own = { level, survey, steps: -1 };
      this.#standalones.set(world, own);
    }
    if (own.steps !== world.steps) {
      own.survey.seconds = own.steps === world.steps - 1 ? world.tick.dt : 0;
      own.steps = world.steps;
      this.#walk(own.survey);
      own.survey.conclude();
      own.level.finishMoves();
    }
    return own;
  }
}
