import { toVector } from '../checks/arguments.js';
import { MotesError } from '../checks/errors.js';
import { COMMON_COLUMNS } from '../memory/columns.js';
import type { EmitterState } from '../runtime/emitter-state.js';
import type { WorldState } from '../runtime/world-state.js';
import { savedOptional, shortened, wordsOf } from './arrays.js';
import { checksum } from './checksum.js';
import { At, type Header, MAGIC, type SavedEmitter, VERSION } from './format.js';
import { originOf, written } from './identity.js';

export function writeSnapshot(world: WorldState): Uint8Array<ArrayBuffer> {
  const arrays: Int32Array[] = [];
  const definitions = new Map<string, number>();
  world.idleClocks.publish();
  const effects = world.list.map((effect) => {
    const { id, seed, time, timeScale, paused, stopped, fresh, handFed, announced, placement } = effect;
    const { autoDispose, offscreen, maxDistance, priority } = effect.terms;
    const { text } = written(effect.plan.definition);
    const definition = definitions.get(text) ?? definitions.size;
    definitions.set(text, definition);
    return {
      id,
      origin: originOf(effect),
      definition,
      seed,
      time,
      timeScale,
      paused,
      stopped,
      fresh,
      handFed,
      announced,
      autoDispose,
      offscreen: offscreen === 'simulate' ? undefined : offscreen,
      maxDistance,
      priority: priority || undefined,
      visible: effect.visible ? undefined : false,
      asleepSince: effect.asleepSince,
      unseen: world.sleep.isUnseen(effect) || undefined,
      velocity: effect.velocity && [...effect.velocity],
      steering: effect.steering?.toOptions(),
      headroom: Object.keys(effect.plan.headroom).length > 0 ? effect.plan.headroom : undefined,
      inheritScale: placement.inheritScale,
      matrix: placement.given.slice(0, 16),
      offset: placement.given.slice(16),
      emitters: effect.emitters.map((emitter) => saveEmitter(emitter, arrays)),
    };
  });
  const header: Header = {
    ...world.settings,
    time: world.time,
    remainder: world.remainder,
    wind: toVector(world.wind, 'wind'),
    nextEffectId: world.nextEffectId,
    particleBudget: world.budget.limit,
    origin: world.origin.some(Boolean) ? world.origin : undefined,
    hasLooked: (world.sleep.hasLooked && effects.some(({ offscreen }) => offscreen)) || undefined,
    hasIdled: world.tick.hasIdled || undefined,
    attributes: COMMON_COLUMNS.map(({ name }) => name),
    definitions: [...definitions.keys()],
    effects,
  };
  try {
    return pack(header, arrays);
  } catch (cause) {
    throw new MotesError('out-of-memory', 'could not get the memory for a snapshot.', { cause });
  }
}

function saveEmitter({ segment, world, meshPose, capacity }: EmitterState, arrays: Int32Array[]): SavedEmitter {
  const { custom } = segment.optional;
  const optional = savedOptional(segment);
  const saved = { capacity, custom: custom.map(({ name }) => name) } as unknown as SavedEmitter;
  segment.saveProgress(saved);
  if (world.settings.fixedStep !== undefined && segment.cadence !== segment.plainCadence)
    saved.cadence = segment.cadence;
  if (optional.length > 0) saved.optional = optional.map(({ name, width }) => ({ name, width }));
  arrays.push(segment.savePose());
  for (const { id } of COMMON_COLUMNS) arrays.push(shortened(segment.livingWords(id), segment.varies(id)));
  for (const column of [...custom, ...optional])
    for (const array of column.arrays) arrays.push(shortened(wordsOf(array, segment.count)));
  if (meshPose) {
    saved.meshNumbers = meshPose.vertices.length;
    arrays.push(wordsOf(meshPose.vertices, saved.meshNumbers));
  }
  const history = segment.history();
  if (history.length > 0) {
    saved.history = history.length;
    arrays.push(history);
  }
  return saved;
}

function pack(header: Header, arrays: readonly Int32Array[]): Uint8Array<ArrayBuffer> {
  const text = new TextEncoder().encode(JSON.stringify(header));
  let at = At.header + Math.ceil(text.length / 4);
  const length = arrays.reduce((sum, array) => sum + 1 + array.length, at);
  const words = new Int32Array(4 * Math.ceil(length / 4));
  const bytes = new Uint8Array(words.buffer);
  words.set([...MAGIC, VERSION, 0, text.length]);
  bytes.set(text, 4 * At.header);
  for (const array of arrays) {
    words[at++] = array.length;
    words.set(array, at);
    at += array.length;
  }
  words[At.checksum] = checksum(words, At.headerLength);
  return bytes;
}
