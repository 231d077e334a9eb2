// Plays the last good effect, and takes up each edit without starting again.
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { type EffectDefinition, type EmitterSettings, MotesError, ParticleWorld } from '../../index.js';
import { lastGood, plugins, refusal } from '../model/document.js';
import { descriptors, MOST_MODULES, solo } from '../model/emitters.js';
import { isSame } from '../model/json.js';
import { nameOf } from '../model/names.js';
import { notifyFailure } from '../model/notices.js';
import { openings } from '../model/workspace.js';
import { planRuler } from './ruler.js';

export const STEP = 1 / 60;
/** The most particle steps that an edit may replay, which keeps a dragged slider smooth. */
const REPLAY_BUDGET = 6e6;
/** Hides an emitter that is not soloed, and leaves it running: it may be the parent of one that is. */
const HIDDEN = { type: 'sizeOverLife', curve: 0 } as const;

// The document and the statistics show every warning in its place.
export const world = new ParticleWorld({ onWarning() {} });
export const played = world.add(lastGood.peek(), { seed: 0 });

export const isPlaying = signal(!matchMedia('(prefers-reduced-motion: reduce)').matches);
export const isScrubbing = signal(false);
export const repeats = signal(true);
export const speed = signal(1);
export const time = signal(0);
/** Goes up whenever the particles may look different. */
export const revision = signal(0);
export const settings = signal<readonly EmitterSettings[]>([]);
export const timeline = computed(() => planRuler(settings.value));

/** Seeks wait for the next frame, so that many come to one. */
let wantedTime: number | undefined;
let wantedSteps = 0;
/** Live edits only ever raise a derived capacity. The user's next seek starts afresh, with the file's own. */
let capacities: 'exact' | 'edited' | 'due' = 'exact';

export function startPlayer(): void {
  for (const plugin of plugins.value) world.registerModule(plugin);
  effect(() => {
    const definition = withSolo(lastGood.value, solo.value);
    untracked(() => apply(definition));
  });
  openings.subscribe(() => seek(0));
}

export function togglePlaying(): void {
  if (!isPlaying.value && isOver()) seek(0);
  isPlaying.value = !isPlaying.value;
}

export function seek(seconds: number): void {
  wantedTime = seconds;
  wantedSteps = 0;
  time.value = seconds;
  if (capacities === 'edited') capacities = 'due';
}

/** Pauses, and goes on by one frame from the one that shows. */
export function stepOnce(): void {
  isPlaying.value = false;
  wantedSteps++;
}

/** Plays the same seed again up to now, or as far as is quick. */
export function replay(): void {
  const affordable = (REPLAY_BUDGET / (world.particleCount + 1000)) * STEP;
  wantedTime ??= Math.min(
    played.time,
    Math.max(affordable, STEP),
    timeline.value.isEndless ? Infinity : timeline.value.length,
  );
}

/** Returns whether the world was stepped. */
export function advance(elapsed: number): boolean {
  const steps = wantedTime === undefined && isPlaying.value && !isScrubbing.value && played.emitters.length > 0;
  if (!steps && wantedTime === undefined && wantedSteps === 0) return false;
  const hadParticles = world.particleCount > 0;
  try {
    if (capacities === 'due') rebuild();
    if (wantedTime !== undefined) played.seek(wantedTime);
    else if (steps) playOn(elapsed * speed.value);
    for (; wantedSteps > 0; wantedSteps--) playOn(STEP);
  } catch (cause) {
    isPlaying.value = false;
    wantedSteps = 0;
    notifyFailure('Playing has stopped', cause, () => isPlaying.value);
  }
  wantedTime = undefined;
  batch(() => {
    time.value = played.time;
    if (hadParticles || world.particleCount > 0) revision.value++;
  });
  return steps;
}

function playOn(seconds: number): void {
  if (!isOver()) world.update(seconds);
  else if (repeats.value) played.restart();
  else isPlaying.value = false;
}

function rebuild(): void {
  const definition = played.toJSON();
  capacities = 'exact';
  played.set({ ...definition, emitters: [] });
  played.set(definition);
  settings.value = played.emitters.map((emitter) => emitter.settings);
}

function isOver(): boolean {
  return played.finished && played.time >= timeline.value.length;
}

function apply(definition: EffectDefinition): void {
  const before = settings.value;
  try {
    carryRename(definition);
    played.set(definition);
    refusal.value = undefined;
    if (capacities === 'exact' && before.length > 0) capacities = 'edited';
  } catch (fault) {
    if (fault instanceof MotesError) refusal.value = fault;
    else throw fault;
  }
  settings.value = played.emitters.map((emitter) => emitter.settings);
  revision.value++;
  const earlier = (now: EmitterSettings, index: number) =>
    before.find(({ name }) => name === now.name) ?? before[index];
  if (settings.value.some((now, index) => needsReplay(now, earlier(now, index)))) replay();
}

/** Emitters keep their particles by name, so a renamed one is told its new name first. */
function carryRename({ emitters }: EffectDefinition): void {
  const names = emitters.map(nameOf);
  const renamed = played.emitters.filter((emitter, index) => emitter.name !== names[index]);
  if (names.length !== played.emitters.length || renamed.length !== 1) return;
  const index = played.emitters.indexOf(renamed[0]);
  const links = played.emitters.flatMap((parent) =>
    parent.settings.modules.flatMap((module, at) =>
      module.type === 'subEmitter' && module.emitter === renamed[0].name ? [{ parent, at }] : [],
    ),
  );
  for (const { parent, at } of links) parent.setModule(at, { enabled: false });
  renamed[0].set({ name: names[index] });
}

/**
 * A change to how particles are born would not show while none are being born: when paused, or in a burst that is
 * over. The same seed is then played again up to now, which brings the same particles back, changed.
 */
function needsReplay(now: EmitterSettings, old: EmitterSettings | undefined): boolean {
  const renewsItself =
    isPlaying.value && now.loop && now.lifetime !== 'forever' && now.bursts.every(({ cycles }) => cycles === 'forever');
  if (renewsItself) return false;
  const isLook = (type: string) => descriptors.value.some((each) => each.type === type && each.stage === 'appearance');
  const actsAtBirth = (type: string) =>
    descriptors.value.some(
      (each) => each.type === type && (each.stage === 'shape' || ('onEmit' in each && each.onEmit)),
    );
  const simulated = ({ name: _name, render: _render, modules, acceleration, drag, ...births }: EmitterSettings) =>
    isPlaying.value
      ? [births, modules.filter(({ type }) => actsAtBirth(type))]
      : [births, acceleration, drag, modules.filter(({ type }) => !isLook(type))];
  return !old || !isSame(simulated(now), simulated(old));
}

function withSolo(definition: EffectDefinition, names: readonly string[]): EffectDefinition {
  if (names.length === 0) return definition;
  const emitters = definition.emitters.map((emitter, index) => {
    const { modules = [] } = emitter;
    if (names.includes(nameOf(emitter, index))) return emitter;
    return modules.length < MOST_MODULES
      ? { ...emitter, modules: [...modules, HIDDEN] }
      : { ...emitter, enabled: false };
  });
  return { ...definition, emitters };
}
