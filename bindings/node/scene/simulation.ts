import { INSTANT } from '../../core/definition/emission.js';
import { type Effect, MotesError, ParticleWorld } from '../../index.js';
import { PlacedLevel } from '../level/level.js';
import { breakable, breathe } from '../process/interruption.js';
import type { Scene } from './batch-options.js';
import { addUnder } from './conditions.js';

/** One effect in a world of its own. It stays at the origin, so local space and world space are the same. */
export class Simulation {
  readonly world: ParticleWorld;
  readonly effect: Effect;
  readonly level: PlacedLevel | undefined;
  #particleSteps = 0;
  #steppingMs = 0;

  constructor(readonly scene: Scene) {
    const { definition, conditions, level, seed, modules, providers, onWarning } = scene;
    this.world = new ParticleWorld({ modules, onWarning });
    for (const provider of providers) this.world.addCollisionProvider(provider);
    this.level = level && new PlacedLevel(this.world, level);
    const add = () => addUnder(this.world, definition, seed, conditions);
    this.effect = definition.emitters.some(({ prewarm }) => prewarm) ? breakable(add) : add();
    this.#warnOfIdleSettings();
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

  /** For the end of a run that was to go on until the effect had finished. */
  warnIfUnfinished(): void {
    if (this.effect.finished) return;
    const reason = 'the time ran out before the effect had finished, so later hits and landings are not counted.';
    this.scene.onWarning(new MotesError('limit', reason, { path: 'seconds' }));
  }

  #warnOfIdleSettings(): void {
    const { level, conditions, onWarning } = this.scene;
    const all = this.effect.emitters.map(({ settings }) => settings);
    const modules = all.flatMap((settings) => settings.modules).filter(({ enabled }) => enabled);
    if (level && !modules.some((module) => module.type === 'collision' && module.providers)) {
      const reason = 'no particle can hit the scene. Set "providers": true in a collision module.';
      onWarning(new MotesError('no-collider', reason, { path: 'scene' }));
    }
    for (const [name, given] of Object.entries(conditions.params ?? {})) {
      const taken = this.effect.getParam(name);
      if (typeof given !== 'number' || taken === given) continue;
      const reason = `${given} is outside its min and max, so it plays as ${taken}.`;
      onWarning(new MotesError('unused-setting', reason, { path: `params.${name}` }));
    }
    // A plugin may read the wind.
    if (
      conditions.wind?.some(Boolean) &&
      !all.some(({ followWind }) => followWind) &&
      this.scene.modules.length === 0
    ) {
      const reason = 'no particle feels it. Set "followWind": true in an emitter that has drag or air resistance.';
      onWarning(new MotesError('unused-setting', reason, { path: 'wind' }));
    }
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
