// What is on show, as opposed to what is being edited. None of it is saved.
import { signal } from '@preact/signals';

export const leftTab = signal<'Statistics' | 'Attachment'>('Statistics');
export const rightTab = signal<'Inspector' | 'JSON'>('Inspector');
export const dialog = signal<'presets' | 'code' | 'link' | undefined>(undefined);
export const showsGrid = signal(true);
export const showsGround = signal(true);
export const showsOutlines = signal(true);

/** The start of the path, within the selected emitter, of the place that has arrows in the viewport. */
export const handled = signal('');

/** Changes each time that another effect takes the place of this one, and when that is undone. */
export const openings = signal(0);

/** A place that the JSON view should go to. */
export const wantedPlace = signal<{ readonly line: number; readonly column: number } | undefined>(undefined);

/** Opens the JSON view at a fault. */
export function showInJson({ line = 1, column = 1 }: { readonly line?: number; readonly column?: number }): void {
  wantedPlace.value = { line, column };
  rightTab.value = 'JSON';
}

/** Goes up each time that the camera should be fitted to the effect. */
export const framings = signal(0);

export function frameEffect(): void {
  framings.value++;
}
