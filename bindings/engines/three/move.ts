import { Box3, Plane, Vector3 } from 'three';
import type { CollisionContext } from '../../index.js';

/** A floor, a wall and one more surface can hold a particle at once. */
const MOST_TURNS = 3;
/** Pushing out of each plane in turn settles into their crease. */
const PUSHES = 8;

interface Contact {
  readonly plane: Plane;
  collider: number;
  /** The particle starts on it. */
  resting: boolean;
}

/** Anything that can add its contacts to a move. */
export interface Obstacle {
  readonly bounds: Box3;
  search(move: Move): void;
}

/** One particle's move in a step, and the surfaces that it touches. Reused for each particle. */
export class Move {
  readonly start = new Vector3();
  readonly end = new Vector3();
  radius = 0.5;
  readonly #bounds = new Box3();
  readonly #point = new Vector3();
  readonly #contacts: Contact[] = [];
  #count = 0;

  /**
   * A particle that rests on a surface slides along it, rather than take its straight path through it. So the path is
   * bent and searched again: otherwise it would slip under walls, and catch on the far sides of ledges.
   */
  run(context: CollisionContext, i: number, obstacles: readonly Obstacle[], obstacleCount: number): void {
    const bounds = this.#bounds;
    this.start.set(context.previousX[i], context.previousY[i], context.previousZ[i]);
    this.end.set(context.positionX[i], context.positionY[i], context.positionZ[i]);
    this.radius = context.radius[i];
    for (let turn = 0, bent = true; bent; turn++) {
      this.#count = 0;
      bounds.makeEmpty().expandByPoint(this.start).expandByPoint(this.end).expandByScalar(this.radius);
      for (let at = 0; at < obstacleCount; at++)
        if (obstacles[at].bounds.intersectsBox(bounds)) obstacles[at].search(this);
      bent = turn < MOST_TURNS && this.#bend();
      for (let at = 0; at < this.#count; at++) {
        const { plane, collider, resting } = this.#contacts[at];
        if (bent && !resting) continue;
        const { x, y, z } = plane.coplanarPoint(this.#point);
        context.hit(i, x, y, z, plane.normal.x, plane.normal.y, plane.normal.z, collider);
      }
    }
  }

  add(plane: Plane, collider: number, resting: boolean): void {
    this.#contacts[this.#count] ??= { plane: new Plane(), collider, resting };
    const contact = this.#contacts[this.#count++];
    contact.plane.copy(plane);
    contact.collider = collider;
    contact.resting = resting;
  }

  /** Lifts the end out of the surfaces that the start rests on. Returns whether it moved. */
  #bend(): boolean {
    let bent = false;
    for (let push = 0; push < PUSHES && (push === 0 || bent); push++) {
      for (let at = 0; at < this.#count; at++) {
        const { plane, resting } = this.#contacts[at];
        const depth = this.radius - plane.distanceToPoint(this.end);
        if (!resting || depth < 1e-7) continue;
        this.end.addScaledVector(plane.normal, depth);
        bent = true;
      }
    }
    return bent;
  }
}
