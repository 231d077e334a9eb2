// The parameters of the collision module, which the step reads itself.

import { Emitter } from '../abi/emitter';
import { tick } from '../abi/mailboxes';
import { Operation } from '../abi/program';
import { mul, splat } from '../simd/lanes';

@unmanaged
export class Collision extends Operation {
  hasGround: bool;
  asksProviders: bool;
  kill: bool;
  stick: bool;
  layerMask: u32;
  normal: v128;
  /** The ground is where normal · position equals this, before any shift of the origin. */
  level: f32;
  radiusScale: f32;
  bounce: f32;
  /** 1 − friction, and its base-2 logarithm over a second of sliding. */
  grip: f32;
  slideExponent: f32;
  lifetimeLoss: f32;
  /** The base-2 logarithm of the share of its spin that a second of sliding leaves a particle. */
  spinExponent: f32;

  /** The same, from the present origin. */
  get height(): f32 {
    const normal = this.normal;
    const x = <f64>f32x4.extract_lane(normal, 0) * tick().originX;
    const y = <f64>f32x4.extract_lane(normal, 1) * tick().originY;
    return <f32>(<f64>this.level - (x + y + <f64>f32x4.extract_lane(normal, 2) * tick().originZ));
  }

  /** @inline */
  get following(): Collision | null {
    return changetype<Collision | null>(this.next);
  }
}

/** @inline */
export function firstCollision(emitter: Emitter): Collision | null {
  return changetype<Collision | null>(emitter.program.collisions);
}

/** The first module with a ground, from this one on. */
export function groundFrom(first: Collision | null): Collision | null {
  let module = first;
  while (module && !module.hasGround) module = module.following;
  return module;
}

/** The module whose settings apply to providers' hits, in an emitter that has one. */
export function providerCollision(emitter: Emitter): Collision {
  let module = changetype<Collision>(emitter.program.collisions);
  while (!module.asksProviders) module = changetype<Collision>(module.next);
  return module;
}

/** What a particle's size is multiplied by to give its radius in the world. @inline */
export function worldRadiusScale(emitter: Emitter, module: Collision): v128 {
  return mul(splat(module.radiusScale), emitter.program.local ? emitter.end.scale : splat(1));
}
