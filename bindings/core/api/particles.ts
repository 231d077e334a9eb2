import { badArgument } from '../checks/arguments.js';
import { COLUMNS, type ColumnViews } from '../memory/columns.js';
import { Sight } from '../memory/directory.js';
import { Column } from '../memory/generated/layout.js';
import { disposedError } from '../runtime/calls.js';
import type { EmitterState } from '../runtime/emitter-state.js';
import { takeAllRoom } from '../runtime/lean.js';

// biome-ignore lint/correctness/noUnusedVariables: it must match the class that it merges with.
export interface Particles<Attribute extends string = string> extends ColumnViews {}

/**
 * An emitter's particles: a writable, zero-copy view of WebAssembly memory for each attribute, whose first `count`
 * entries are alive. Deaths move particles to other indices.
 *
 * A view never detaches, whatever else is added to the world. It stays valid until its emitter is disposed of or its
 * capacity changes. It must not be used after that, and such use cannot be detected. A NaN that you write never traps,
 * hangs or reaches another particle.
 *
 * Size, colour, rotation, spin and tag cost almost nothing while they hold one value throughout. Taking the view of one
 * ends that.
 */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the static block defines a getter for each view.
export class Particles<Attribute extends string = string> {
  readonly #state: EmitterState;

  /** @internal */
  constructor(state: EmitterState) {
    this.#state = state;
  }

  /** @internal Vue leaves a tagged object unwrapped. Its proxy could not reach private fields. */
  get [Symbol.toStringTag](): string {
    return 'Particles';
  }

  /** How many are alive. */
  get count(): number {
    return this.#state.disposed ? 0 : this.#state.segment.count;
  }

  /** The attributes that plugins have added, by name. */
  get custom(): Readonly<Record<Attribute, Float32Array>> {
    return this.#live().segment.optional.customByName as Record<Attribute, Float32Array>;
  }

  /**
   * Particle `i` dies. From the emitter's own hooks, it is gone by the end of that step, and from anywhere else by the
   * end of the next. Indices stay as they are until then.
   */
  kill(i: number): void {
    const { segment } = this.#live();
    if (!(Number.isInteger(i) && i >= 0 && i < segment.count))
      throw badArgument(`the index of one of the ${segment.count} particles`, i, 'i');
    segment.kill(i);
  }

  #live(): EmitterState {
    if (this.#state.disposed) throw disposedError('emitter');
    return this.#state;
  }

  /** The kernels skip a column that holds one value throughout, until someone can write to it. */
  #open(column: number): Float32Array | Uint32Array {
    const state = this.#live();
    takeAllRoom(state);
    state.segment.markVarying(1 << column);
    if (column <= Column.ageRate) state.segment.lendMotion();
    if (column >= Column.velocityX && column <= Column.velocityZ) state.segment.lendVelocities();
    state.world.machine.directory.mark(state.slot, Sight.resting | Sight.boxed, false);
    return state.openView(column);
  }

  static {
    for (const { name, id, view } of COLUMNS) {
      if (!view) continue;
      Object.defineProperty(Particles.prototype, name, {
        configurable: true,
        get(this: Particles) {
          return this.#state.views[id] ?? this.#open(id);
        },
      });
    }
  }
}
