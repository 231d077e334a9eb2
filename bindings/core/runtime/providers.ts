// Asks collision providers for contacts.
import { FRACTION } from '../math/fraction.js';
import { Column } from '../memory/generated/layout.js';
import { HitList } from '../memory/hit-list.js';
import type { EmitterState } from './emitter-state.js';
import type { WorldState } from './world-state.js';

export interface Provider {
  readonly name?: string;
  readonly positionsOnly?: boolean;
  collide(context: ContactContext): void;
}

/** All that a provider is given, but for the emitter's handle. */
export interface ContactContext {
  /** How many entries of each array are in use. */
  readonly count: number;
  /** The `collision` module's mask. What its bits mean is up to the providers. */
  readonly layerMask: number;
  /** The length of the emitter's step. */
  readonly deltaTime: number;
  /** `world.time` at each end of the step, whatever the time scales. In a prewarm or a seek it stands still. */
  readonly startTime: number;
  /** `world.time` at the end of the step. */
  readonly endTime: number;
  /** Where the move ended. */
  readonly positionX: Float32Array;
  /** As `positionX`, along Y. */
  readonly positionY: Float32Array;
  /** As `positionX`, along Z. */
  readonly positionZ: Float32Array;
  /** Where the move began: for a newborn, its birthplace. */
  readonly previousX: Float32Array;
  /** As `previousX`, along Y. */
  readonly previousY: Float32Array;
  /** As `previousX`, along Z. */
  readonly previousZ: Float32Array;
  /** The velocity after the move. */
  readonly velocityX: Float32Array;
  /** As `velocityX`, along Y. */
  readonly velocityY: Float32Array;
  /** As `velocityX`, along Z. */
  readonly velocityZ: Float32Array;
  /** The starting size times the module's `radiusScale`. */
  readonly radius: Float32Array;
  /** The seconds that the move took: `deltaTime`, or less for a newborn. */
  readonly moveTime: Float32Array;
  /** The birth number. */
  readonly id: Uint32Array;
  /** The number that was given to `emit`. */
  readonly tag: Uint32Array;
  /** False for a particle that has died in this step, whose hits are ignored. */
  isAlive(i: number): boolean;
  /**
   * Reports a plane that particle `i` may have touched: a point on the surface, the normal towards
   * where the particle came from and, for events, a number for the collider (a signed 32-bit integer).
   * For a moving surface, give the point where it is at the step's end, and its speed along the normal.
   *
   * The normal may have any length. A plane that the path does not reach is ignored, and up to 64 count for one
   * particle.
   */
  hit(
    i: number,
    x: number,
    y: number,
    z: number,
    normalX: number,
    normalY: number,
    normalZ: number,
    collider?: number,
    speed?: number,
  ): void;
}

type Context = { -readonly [Key in keyof ContactContext]: ContactContext[Key] } & { emitter: object };

const NONE = /* @__PURE__ */ new Float32Array(0);

/** Withheld from every emitter, not only from one that moves late, so that a mistake shows at once. */
const NO_MOTION = { previous: [NONE, NONE, NONE], velocity: [NONE, NONE, NONE], moveTime: NONE };

export class ContactFinder {
  readonly #world: WorldState;
  readonly #context: Context;
  readonly #hits = new HitList();
  #ages: Float32Array = NONE;

  constructor(world: WorldState) {
    this.#world = world;
    const noWords = new Uint32Array(0);
    // Closures rather than methods, so that providers can destructure them.
    this.#context = {
      count: 0,
      emitter: {},
      layerMask: 0,
      deltaTime: FRACTION,
      startTime: FRACTION,
      endTime: FRACTION,
      positionX: NONE,
      positionY: NONE,
      positionZ: NONE,
      previousX: NONE,
      previousY: NONE,
      previousZ: NONE,
      velocityX: NONE,
      velocityY: NONE,
      velocityZ: NONE,
      radius: NONE,
      moveTime: NONE,
      id: noWords,
      tag: noWords,
      isAlive: (i) => this.#ages[i] < 1,
      hit: this.#hits.add,
    };
  }

  /** Finds and resolves this step's contacts, the grounds' included. */
  collide(emitter: EmitterState, substep: number, substeps: number): void {
    const { providers, replaying, tick, time } = this.#world;
    const { entries } = providers;
    const hits = this.#hits;
    const span = replaying ? 0 : tick.dt / substeps;
    this.#context.startTime = time - span * (substeps - substep);
    this.#context.endTime = time - span * (substeps - substep - 1);
    hits.count = 0;
    for (let i = 0; i < entries.length; i++) {
      const { item: provider, active } = entries[i];
      if (!active) continue;
      const first = hits.count;
      this.#pointAt(emitter, provider.positionsOnly === true);
      try {
        provider.collide(this.#context);
      } catch (cause) {
        this.#blame(provider, i, cause);
      }
      // The provider may have written to the context.
      this.#context.count = emitter.segment.count;
      const fault = hits.discardBad(first, this.#context);
      if (fault) this.#blame(provider, i, fault);
    }
    hits.resolve(emitter.segment);
  }

  #blame(provider: Provider, index: number, cause: unknown): void {
    this.#world.calls.fail(
      `Collision provider ${typeof provider.name === 'string' ? `"${provider.name}"` : index}`,
      cause,
    );
  }

  #pointAt(emitter: EmitterState, positionsOnly: boolean): void {
    const { segment, plan } = emitter;
    const context = this.#context;
    emitter.contactViews ??= viewsOf(emitter);
    const views = emitter.contactViews;
    if (!positionsOnly) segment.finishMove();
    const position = segment.movesLate ? views.foreseen : views.position;
    const { previous, velocity, moveTime } = positionsOnly ? NO_MOTION : views;
    context.count = segment.count;
    context.emitter = emitter.handle;
    context.layerMask = plan.layerMask;
    context.deltaTime = segment.dt;
    context.positionX = position[0];
    context.positionY = position[1];
    context.positionZ = position[2];
    context.previousX = previous[0];
    context.previousY = previous[1];
    context.previousZ = previous[2];
    context.velocityX = velocity[0];
    context.velocityY = velocity[1];
    context.velocityZ = velocity[2];
    context.radius = views.radius;
    context.moveTime = moveTime;
    context.id = views.id;
    context.tag = views.tag;
    this.#ages = views.age;
  }
}

export type ContactViews = ReturnType<typeof viewsOf>;

function viewsOf({ segment, plan }: EmitterState) {
  const local = plan.settings.space === 'local';
  const own = (first: Column) => [0, 1, 2].map((axis) => segment.floats(first + axis));
  const kept = (row: Column, first: number) => [0, 1, 2].map((axis) => segment.floats(row, first + axis));
  return {
    position: local ? kept(Column.inWorld, 0) : own(Column.positionX),
    velocity: local ? kept(Column.inWorld, 3) : own(Column.velocityX),
    previous: local ? kept(Column.inWorld, 6) : kept(Column.beforeMove, 0),
    foreseen: kept(Column.approach, 0),
    radius: segment.floats(Column.radius),
    moveTime: segment.floats(Column.spare),
    age: segment.floats(Column.age),
    id: segment.view(Column.id) as Uint32Array,
    tag: segment.view(Column.tag) as Uint32Array,
  };
}
