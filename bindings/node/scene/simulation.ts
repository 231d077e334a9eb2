import { INSTANT } from '../../core/definition/emission.js';
import { type Effect, ParticleWorld } from '../../index.js';
import { breathe } from '../process/interruption.js';
import type { Scene } from './batch-options.js';

/** One effect in a world of its own. It stays at the origin, so local space and world space are the same. */
export class Simulation {
  readonly world: ParticleWorld;
  readonly effect: Effect;
  #particleSteps = 0;
  #steppingMs = 0;

  constructor(readonly scene: Scene) {
    const { definition, seed, modules, providers, onWarning } = scene;
    this.world = new ParticleWorld({ modules, onWarning });
    for (const provider of providers) this.world.addCollisionProvider(provider);
    this.effect = this.world.add(definition, { seed });
  }

  /** Living particles moved on by one step, for each second spent stepping. */
  get particlesPerSecond(): number {
    return this.#steppingMs > 0 ? Math.round((1000 * this.#particleSteps) / this.#steppingMs) : 0;
  }

  step(dt = this.scene.dt): void {
    const start = performance.now();
    this.world.step(dt);
    this.#steppingMs += performance.now() - start;
    this.#particleSteps += this.world.particleCount;
  }

  /** Whole steps, then a shorter one if that is what it takes to arrive. */
  async advanceTo(time: number, onStep?: () => void): Promise<void> {
    const { dt, signal } = this.scene;
    for (let left = time - this.world.time; left > INSTANT; left = time - this.world.time) {
      this.step(left < dt - INSTANT ? left : dt);
      onStep?.();
      await breathe(signal);
    }
  }
}
