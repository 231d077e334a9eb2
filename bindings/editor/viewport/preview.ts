// The surroundings that the effect is tried in. None of it is saved.
import { computed, signal } from '@preact/signals';
import { lastGood } from '../model/document.js';

export const BACKGROUNDS = { dark: 0x101218, gray: 0x565b66, light: 0xdfe3ea };

export const isFlat = computed(() => lastGood.value.dimensions === 2);
export const background = signal<keyof typeof BACKGROUNDS>('dark');
export const hasBloom = signal(false);
export const bloomStrength = signal(0.5);
export const hasFloor = signal(false);
export const hasColliders = signal(false);
