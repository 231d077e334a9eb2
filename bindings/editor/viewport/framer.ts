import { computed, signal } from '@preact/signals';
import { Box3, Matrix4, Vector3 } from 'three';
import { model } from '../attachment/model.js';
import { lastGood } from '../model/document.js';
import { framings, openings } from '../model/workspace.js';
import type { Rig } from './cameras.js';
import { outlineFlight } from './flight.js';
import { flight } from './flying.js';
import { isPlaying, played, seek } from './player.js';
import { survey } from './survey.js';

/** How far the effect may outgrow the view before the camera backs away by itself. */
const OUTGROWN = 1.5;

const makeUp = computed(() => JSON.stringify(lastGood.value.emitters.map(({ modules = [] }) => modules.length)));

/** Points the camera at an effect that is opened, when asked to, and when a new module makes it far too big to see. */
export class Framer {
  /** A length that suits the view, for outlines with no size of their own. */
  readonly markSize = signal(1);
  /** Where the effect was last found to be. */
  readonly box = new Box3();
  readonly #rig: Rig;
  readonly #otherBounds: () => Box3 | undefined;
  readonly #causes = new Set<'opened' | 'asked' | 'rebuilt'>();
  readonly #subscriptions = [
    openings.subscribe(() => this.#causes.add('opened')),
    framings.subscribe(() => this.#causes.add('asked')),
    flight.subscribe(() => this.#causes.add('asked')),
    makeUp.subscribe(() => this.#causes.add('rebuilt')),
  ];

  constructor(rig: Rig, otherBounds: () => Box3 | undefined) {
    this.#rig = rig;
    this.#otherBounds = otherBounds;
  }

  update(aspect: () => number): void {
    const causes = this.#causes;
    if (causes.size === 0) return;
    const rig = this.#rig;
    const { box, time } = surveyOrNothing();
    if (flight.value) box.union(new Box3().setFromPoints(outlineFlight(flight.value)));
    else if (model.value) box.applyMatrix4(new Matrix4().fromArray(played.transform));
    this.box.copy(box);
    box.union(this.#otherBounds() ?? box);
    // Paused at its start, most effects would show nothing at all.
    if (causes.has('opened') && !isPlaying.value) seek(time);
    if (causes.has('opened') || causes.has('asked') || box.getSize(new Vector3()).length() > OUTGROWN * rig.reach) {
      rig.project(aspect());
      // A flat effect fills its box, and would reach under the tools.
      rig.frame(box, rig.isFlat ? 1.3 : undefined);
      this.markSize.value = rig.reach / 12;
    }
    causes.clear();
  }

  dispose(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
  }
}

function surveyOrNothing(): { box: Box3; time: number } {
  try {
    const { world, box, time } = survey(lastGood.value, flight.value);
    world.dispose();
    return { box, time };
  } catch {
    // The player meets the same fault, and reports it.
    return { box: new Box3(), time: 0 };
  }
}
