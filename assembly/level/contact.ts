import { BATCH_BYTES, Surface } from '../abi/batch';
import { Body } from './records';
import { CONTACTS, contactsAddress } from './scratch';
import { Vec, vecAt } from './vec';

/** The most surfaces that one particle meets in a step. They fill what is left of the batch's bytes. */
export const MOST_CONTACTS: i32 = 24;

/** As a `part`, all of a body's parts. */
export const WHOLE: i32 = -1;

/** Where a path touches one convex part of a body, and the plane that keeps a particle out of that part. */
@unmanaged
export class Contact {
  /** The share of the path. Above 1, there is no contact. */
  share: f64;
  /** From the particle's skin to the surface: below 0 when it starts inside. */
  gap: f64;
  /** How far the whole path goes into the surface. */
  closing: f64;
  /** The particle's centre must end where facing · centre is at least `height`, and leave at least at `speed`. */
  height: f64;
  speed: f64;
  /** When a particle is crushed between surfaces, the lowest rank gives way. */
  rank: f64;
  /** Null for a ground or a provider's plane. */
  body: Body | null;
  /** A tile, a triangle, or a plane's place in its list. */
  part: i32;
  collider: i32;
  surface: Surface;
  hasGivenWay: bool;
  /** The particle ends the step on it. */
  isActive: bool;

  /** The particle's centre, in the body's frame. @inline */
  get point(): Vec {
    return vecAt(changetype<usize>(this) + VECTORS, 0);
  }

  /** In the body's frame. @inline */
  get normal(): Vec {
    return vecAt(changetype<usize>(this) + VECTORS, 1);
  }

  /** The normal in the world, at the end of the step. @inline */
  get facing(): Vec {
    return vecAt(changetype<usize>(this) + VECTORS, 2);
  }

  /** How far the surface takes `point` over the particle's step. @inline */
  get carry(): Vec {
    return vecAt(changetype<usize>(this) + VECTORS, 3);
  }
}

const VECTORS: usize = (offsetof<Contact>() + 7) & ~7;
export const CONTACT_BYTES: usize = VECTORS + 4 * offsetof<Vec>();

/** Those that hold the particle come first. A sweep writes the next, and there is one to spare. @inline */
export function contactAt(index: i32): Contact {
  if (CONTACTS + <usize>(MOST_CONTACTS + 1) * CONTACT_BYTES > BATCH_BYTES) ERROR('The scratch outgrows its batch.');
  return changetype<Contact>(contactsAddress() + <usize>index * CONTACT_BYTES);
}
