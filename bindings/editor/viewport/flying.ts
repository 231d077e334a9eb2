// The flight that the user has chosen or, until then, the one that the effect needs.
import { computed, signal } from '@preact/signals';
import { model } from '../attachment/model.js';
import { openings } from '../model/workspace.js';
import { type Flight, needsMotion, usualFlight } from './flight.js';
import { isFlat } from './preview.js';
import { settings } from './settings.js';

const wantedFlight = signal<Partial<Flight> & { readonly isOn?: boolean }>({});
openings.subscribe(() => {
  wantedFlight.value = {};
});

const isNeeded = computed(() => settings.value.some(needsMotion));

export const plannedFlight = computed((): Flight => ({ ...usualFlight(isFlat.value), ...wantedFlight.value }));

/** A model carries the effect itself. */
export const canFly = computed(() => isFlat.value || !model.value);
export const flight = computed(() =>
  canFly.value && (wantedFlight.value.isOn ?? isNeeded.value) ? plannedFlight.value : undefined,
);

export function changeFlight(change: typeof wantedFlight.value): void {
  wantedFlight.value = { ...wantedFlight.value, ...change };
}
