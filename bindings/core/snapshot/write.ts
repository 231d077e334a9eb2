import { toVector } from '../checks/arguments.js';
import { MotesError } from '../checks/errors.js';
import type { EmitterState } from '../runtime/emitter-state.js';
import type { WorldState } from '../runtime/world-state.js';
import { customWords, livingWords, poseOf, shortened } from './arrays.js';
import { checksum } from './checksum.js';
import { ATTRIBUTES, At, CLOCKS, COUNTERS, type Header, MAGIC, type SavedEmitter, VERSION } from './format.js';
import { originOf, written } from './identity.js';

export function writeSnapshot(world: WorldState): Uint8Array<ArrayBuffer> {
  const arrays: Int32Array[] = [];
  const definitions = new Map<string, number>();
  const effects = world.list.map((effect) => {
    const { id, seed, time, timeScale, paused, stopped, fresh, handFed, announced, autoDispose, placement } = effect;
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
    attributes: Object.keys(ATTRIBUTES) as Header['attributes'],
    definitions: [...definitions.keys()],
    effects,
  };
  try {
    return pack(header, arrays);
  } catch (cause) {
    throw new MotesError('out-of-memory', 'could not get the memory for a snapshot.', { cause });
  }
}

function saveEmitter({ storage, custom }: EmitterState, arrays: Int32Array[]): SavedEmitter {
  const saved = { capacity: storage.capacity, custom: custom.names } as SavedEmitter;
  for (const [name, at] of COUNTERS) saved[name] = storage.word(at) >>> 0;
  for (const [name, at] of CLOCKS) saved[name] = storage.double(at);
  arrays.push(poseOf(storage));
  for (const column of Object.values(ATTRIBUTES))
    arrays.push(shortened(livingWords(storage, column), storage.varies(column)));
  for (const name of custom.names) arrays.push(shortened(customWords(custom.byName[name], storage.count)));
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
