import type { Emitter, EmitterSettings, InstanceOptions, Instances } from '../index.js';
import type { Batch } from './batch.js';
import type { Viewpoint } from './draw.js';

const eye: [number, number, number] = [0.5, 0.5, 0.5];

/** An emitter's place in a batch. Any edit makes a new one. */
export class Member {
  readonly emitter: Emitter;
  readonly settings: EmitterSettings;
  readonly batch: Batch;
  /** The batch that draws the emitter before this one in its effect. */
  readonly behind: Batch | undefined;
  /** Its effect's id, then its place in the effect. */
  readonly order: number;
  /** Its effect's distance along the line of sight. */
  depth = 0.5;
  removed = false;
  readonly #unsorted: InstanceOptions;
  readonly #sorted: InstanceOptions | undefined;

  constructor(emitter: Emitter, batch: Batch, behind: Batch | undefined, order: number) {
    this.emitter = emitter;
    this.settings = emitter.settings;
    this.batch = batch;
    this.behind = behind;
    this.order = order;
    const { mode, sort } = this.settings.render;
    const velocity = mode === 'stretched';
    this.#unsorted = { velocity, inFront: sort === 'oldest' || sort === 'newest' ? sort : undefined };
    this.#sorted = sort === 'depth' ? { velocity, sortFrom: eye } : undefined;
  }

  measureDepth({ position, forward }: Viewpoint): void {
    const { transform } = this.emitter.effect;
    this.depth =
      (transform[12] - position[0]) * forward[0] +
      (transform[13] - position[1]) * forward[1] +
      (transform[14] - position[2]) * forward[2];
  }

  instances(viewpoint: Viewpoint | undefined): Instances {
    const sorts = this.#sorted && viewpoint && this.#placeEye(viewpoint);
    return this.emitter.instances(sorts ? this.#sorted : this.#unsorted);
  }

  /** Puts `eye` in the emitter's space. False if it has no place there, as when the effect is scaled to nothing. */
  #placeEye({ position, forward, setback }: Viewpoint): boolean {
    for (let axis = 0; axis < 3; axis++) eye[axis] = position[axis] - forward[axis] * setback;
    if (this.settings.space === 'local') {
      const m = this.emitter.effect.transform;
      const x = eye[0] - m[12];
      const y = eye[1] - m[13];
      const z = eye[2] - m[14];
      for (let axis = 0, at = 0; axis < 3; axis++, at += 4) {
        eye[axis] = (x * m[at] + y * m[at + 1] + z * m[at + 2]) / (m[at] ** 2 + m[at + 1] ** 2 + m[at + 2] ** 2);
      }
    }
    return Math.abs(eye[0]) + Math.abs(eye[1]) + Math.abs(eye[2]) < 1e15;
  }
}
