// Plays the last good effect, and takes up each edit without starting again.
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { Matrix4 } from 'three';
import {
  type EffectDefinition,
  type EmitterSettings,
  MotesError,
  type ParamInput,
  ParticleWorld,
} from '../../index.js';
import { bindingsIn, defaultOf } from '../model/bindings.js';
import { lastGood, plugins, refusal } from '../model/document.js';
import { descriptors, solo } from '../model/emitters.js';
import { isSame } from '../model/json.js';
import { nameOf } from '../model/names.js';
import { notifyFailure } from '../model/notices.js';
import { tried } from '../model/params.js';
import { openings } from '../model/workspace.js';
import { poseAt } from './flight.js';
import { flight } from './flying.js';
import { previewed } from './previewed.js';
import { planRuler } from './ruler.js';
import { settings } from './settings.js';

export const STEP = 1 / 60;
/** The most particle steps that an edit may replay, which keeps a dragged slider smooth. */
const REPLAY_BUDGET = 6e6;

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
export const timeline = computed(() => planRuler(settings.value));

/** Seeks wait for the next frame, so that many come to one. */
let wantedTime: number | undefined;
let wantedSteps = 0;
let hasFlown = false;
let applied = lastGood.peek();
/** Live edits only ever raise a derived capacity. The user's next seek starts afresh, with the file's own. */
let capacities: 'exact' | 'edited' | 'due' = 'exact';

export function startPlayer(): void {
  for (const plugin of plugins.value) world.registerModule(plugin);
  effect(() => {
    const definition = previewed(lastGood.value, solo.value);
    untracked(() => apply(definition));
  });
  tried.subscribe(() => {
    steer();
    showChange();
  });
  flight.subscribe(replay);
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

/** After a change from outside the definition, which particles that are already born would not show. */
export function showChange(): void {
  if (!isPlaying.value || !settings.value.every(renewsItself)) replay();
}

/** Returns whether the world was stepped. */
export function advance(elapsed: number): boolean {
  const steps = wantedTime === undefined && isPlaying.value && !isScrubbing.value && played.emitters.length > 0;
  if (!steps && wantedTime === undefined && wantedSteps === 0) return false;
  const hadParticles = world.particleCount > 0;
  try {
    if (capacities === 'due') rebuild();
    if (wantedTime !== undefined) goTo(wantedTime);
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
  if (!isOver()) {
    if (flight.value) played.setTransform(poseAt(flight.value, played.time + seconds).elements);
    world.update(seconds);
  } else if (repeats.value) goTo(0);
  else isPlaying.value = false;
}

/** The effect's own `seek` would stand still, so a flight is flown again step by step. */
function goTo(seconds: number): void {
  const path = flight.value;
  if (path || hasFlown) played.teleport((path ? poseAt(path, 0) : new Matrix4()).elements);
  hasFlown = path !== undefined;
  played.seek(path ? 0 : seconds);
  while (path && played.time < seconds - 1e-9) {
    const step = Math.min(STEP, seconds - played.time);
    played.setTransform(poseAt(path, played.time + step).elements);
    world.step(step);
  }
}

/** Values last through an edit, so even a default has to be set. */
function steer(): void {
  for (const [name, param] of Object.entries(applied.params ?? {})) {
    const isCurrent = Object.hasOwn(tried.value, name) && isSame(param, lastGood.value.params?.[name]);
    played.setParam(name, (isCurrent ? tried.value[name] : defaultOf(param)) as ParamInput);
  }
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
  const [before, wasApplied] = [settings.value, applied];
  try {
    carryRename(definition);
    played.set(definition);
    applied = definition;
    steer();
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
  // Settings show a bound field only at its parameter's default, which may hide a change to its curve.
  const isRebound = (now: EmitterSettings, index: number) =>
    !(isPlaying.value && renewsItself(now)) &&
    !isSame(bindingsIn(applied.emitters[index]), bindingsIn(wasApplied.emitters[index]));
  if (settings.value.some((now, index) => needsReplay(now, earlier(now, index)) || isRebound(now, index))) replay();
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
  if (isPlaying.value && renewsItself(now)) return false;
  // A trail is a record of the past, unlike the other looks.
  const isLook = (type: string) =>
    type !== 'trail' && descriptors.value.some((each) => each.type === type && each.stage === 'appearance');
  const actsAtBirth = (type: string) =>
    descriptors.value.some(
      (each) => each.type === type && (each.stage === 'shape' || ('onEmit' in each && each.onEmit)),
    );
  const simulated = ({ name: _name, render, modules, acceleration, drag, ...births }: EmitterSettings) =>
    isPlaying.value
      ? [births, render.mode, render.edge, modules.filter(({ type }) => actsAtBirth(type))]
      : [births, render.mode, render.edge, acceleration, drag, modules.filter(({ type }) => !isLook(type))];
  return !old || !isSame(simulated(now), simulated(old));
}

function renewsItself({ loop, lifetime, bursts }: EmitterSettings): boolean {
  return loop && lifetime !== 'forever' && bursts.every(({ cycles }) => cycles === 'forever');
}
