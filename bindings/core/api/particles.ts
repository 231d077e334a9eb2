import { badArgument } from '../checks/arguments.js';
import { Column } from '../memory/generated/layout.js';
import { disposedError } from '../runtime/calls.js';
import type { EmitterState } from '../runtime/emitter-state.js';

/**
 * An emitter's particles: a writable, zero-copy view of WebAssembly memory for each attribute, whose
 * first `count` entries are alive. A view stays valid until its effect is disposed or its emitter's
 * capacity changes, and must not be used after that.
 */
export class Particles<Attribute extends string = string> {
  readonly #state: EmitterState;

  /** @internal */
  constructor(state: EmitterState) {
    this.#state = state;
  }

  /** How many are alive. */
  get count(): number {
    return this.#state.handle.count;
  }

  /** Position, in the emitter's space. */
  get positionX(): Float32Array {
    return this.#view(Column.positionX) as Float32Array;
  }

  /** Position, in the emitter's space. */
  get positionY(): Float32Array {
    return this.#view(Column.positionY) as Float32Array;
  }

  /** Position, in the emitter's space. */
  get positionZ(): Float32Array {
    return this.#view(Column.positionZ) as Float32Array;
  }

  /** Velocity, in the emitter's space. */
  get velocityX(): Float32Array {
    return this.#view(Column.velocityX) as Float32Array;
  }

  /** Velocity, in the emitter's space. */
  get velocityY(): Float32Array {
    return this.#view(Column.velocityY) as Float32Array;
  }

  /** Velocity, in the emitter's space. */
  get velocityZ(): Float32Array {
    return this.#view(Column.velocityZ) as Float32Array;
  }

  /** 0 at birth, 1 at death. */
  get age(): Float32Array {
    return this.#view(Column.age) as Float32Array;
  }

  /** 1 / lifetime, or 0 for a particle that lives forever. */
  get ageRate(): Float32Array {
    return this.#view(Column.ageRate) as Float32Array;
  }

  /** The starting size, before appearance modules. */
  get size(): Float32Array {
    return this.#view(Column.size) as Float32Array;
  }

  /** The starting colour, before appearance modules. */
  get colorR(): Float32Array {
    return this.#view(Column.colorR) as Float32Array;
  }

  /** The starting colour, before appearance modules. */
  get colorG(): Float32Array {
    return this.#view(Column.colorG) as Float32Array;
  }

  /** The starting colour, before appearance modules. */
  get colorB(): Float32Array {
    return this.#view(Column.colorB) as Float32Array;
  }

  /** The starting colour, before appearance modules. */
  get colorA(): Float32Array {
    return this.#view(Column.colorA) as Float32Array;
  }

  /** Radians, from +X towards +Y. */
  get rotation(): Float32Array {
    return this.#view(Column.rotation) as Float32Array;
  }

  /** Radians per second. */
  get angularVelocity(): Float32Array {
    return this.#view(Column.angularVelocity) as Float32Array;
  }

  /** Random in [0, 1), and fixed for life. */
  get seed(): Float32Array {
    return this.#view(Column.seed) as Float32Array;
  }

  /** The birth number, modulo 2³². Fixed for life, which an index is not. */
  get id(): Uint32Array {
    return this.#view(Column.id) as Uint32Array;
  }

  /** Your own number, fixed for life. */
  get tag(): Uint32Array {
    return this.#view(Column.tag) as Uint32Array;
  }

  /** The attributes that plugins have added, by name. */
  get custom(): Readonly<Record<Attribute, Float32Array>> {
    return this.#live().custom.byName as Record<Attribute, Float32Array>;
  }

  /** Particle `i` dies, and is gone by the end of the step. Indices stay as they are until then. */
  kill(i: number): void {
    const { storage } = this.#live();
    if (!(Number.isInteger(i) && i >= 0 && i < storage.count))
      throw badArgument(`the index of one of the ${storage.count} particles`, i, 'i');
    storage.arena.f32[(storage.columnAddress(Column.age) >> 2) + i] = 1;
  }

  #live(): EmitterState {
    if (this.#state.disposed) throw disposedError('emitter');
    return this.#state;
  }

  #view(column: Column): Float32Array | Uint32Array {
    return this.#state.views[column] ?? this.#open(column);
  }

  /** The kernels skip a column that holds one value throughout, until someone can write to it. */
  #open(column: Column): Float32Array | Uint32Array {
    const { storage, views } = this.#live();
    storage.markVarying(1 << column);
    views[column] = column === Column.id || column === Column.tag ? storage.words(column) : storage.floats(column);
    return views[column];
  }
}
