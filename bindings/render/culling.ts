// Culling for draws whose size, or shadow, only the engine knows of.
import { publishPlanes } from '../core/memory/camera.js';
import { Sight } from '../core/memory/directory.js';
import type { Lineup } from '../core/memory/lineup.js';
import type { Machine } from '../core/memory/machine.js';
import type { Drawable } from './draw.js';
import type { Listed, SlotList } from './slot-list.js';

const NO_LIMITS = /* @__PURE__ */ new Float32Array(24);

export class EngineCulling {
  readonly #machine: Machine;
  /** What the members' bounds allow for. */
  #oversize = 1;

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  noteNewMember(): void {
    this.#oversize = 1;
  }

  /** Until there is a drawable to ask, nothing is left out. */
  cull(lineup: Lineup, members: SlotList<Listed>, drawables: readonly Drawable[], planes: Float32Array): void {
    const { heap, directory } = this.#machine;
    let keepsAll = drawables.length === 0;
    for (let i = 0; i < drawables.length; i++) {
      const { oversize = 1, castsShadow = false } = drawables[i];
      keepsAll ||= castsShadow;
      if (!(oversize > this.#oversize)) continue;
      this.#oversize = oversize;
      for (let at = 0; at < members.size; at++) {
        const slot = members.slots[at];
        if (directory.segments[slot]?.noteOversize(oversize)) directory.mark(slot, Sight.boxed, false);
      }
    }
    if (keepsAll) publishPlanes(heap, NO_LIMITS);
    lineup.cull(members.slots, members.size, keepsAll ? NO_LIMITS : planes);
    if (keepsAll) publishPlanes(heap, planes);
  }
}
