// From bytes to a checked header and arrays. A right checksum proves nothing here: anyone can compute one.

import { badArgument, isCoordinate } from '../checks/arguments.js';
import { MotesError } from '../checks/errors.js';
import { childPath, isObject } from '../checks/json.js';
import { MAX_CAPACITY } from '../checks/limits.js';
import { COMMON_COLUMNS } from '../memory/columns.js';
import { POSE_WORDS } from '../memory/record.js';
import { OFFSCREEN } from '../runtime/sleep.js';
import { checksum } from './checksum.js';
import { At, type Header, MAGIC, type SavedEmitter, VERSION } from './format.js';

/** A test of one value, a list of one shape, or an object of them. */
type Shape = ((value: never) => boolean) | [Shape] | { [key: string]: Shape };

const within =
  (min: number, max = Number.MAX_VALUE) =>
  (value: unknown) =>
    typeof value === 'number' && value >= min && value <= max;
const whole = (min: number, max: number) => (value: number) => Number.isInteger(value) && value >= min && value <= max;
const coordinates = (length: number) => (value: unknown) =>
  Array.isArray(value) && value.length === length && value.every(isCoordinate);
const flag = (value: unknown) => typeof value === 'boolean';
const text = (value: unknown) => typeof value === 'string';
const positive = within(Number.MIN_VALUE);
const word = whole(0, 0xffff_ffff);
const id = whole(1, 1e15);

/** Beyond what any run reaches, and small enough that the kernels' products stay finite. */
const LATEST = 1e40;

const isColumn = (name: unknown) => COMMON_COLUMNS.some((column) => column.name === name);
const optional = (shape: Shape) => (value: unknown) => value === undefined || !findFault(shape, value);

const HEADER: Shape = {
  seed: Number.isFinite,
  maxStep: positive,
  maxElapsed: positive,
  fixedStep: optional(positive),
  time: within(0),
  remainder: within(0),
  wind: coordinates(3),
  nextEffectId: id,
  origin: optional(coordinates(3)),
  hasIdled: optional(flag),
  hasLooked: optional(flag),
  particleBudget: optional(whole(0, Number.MAX_VALUE)),
  attributes: (names: unknown) => Array.isArray(names) && names.every(isColumn) && new Set(names).size === names.length,
  definitions: [text],
  effects: [
    {
      id,
      origin: word,
      definition: word,
      seed: Number.isFinite,
      time: within(0),
      timeScale: within(0, 1e15),
      paused: flag,
      stopped: flag,
      fresh: flag,
      handFed: flag,
      announced: flag,
      autoDispose: flag,
      offscreen: optional((word) => OFFSCREEN.includes(word)),
      maxDistance: optional(within(0)),
      priority: optional(Number.isFinite),
      visible: optional(flag),
      asleepSince: optional(within(0)),
      unseen: optional(flag),
      steering: optional({}),
      headroom: optional({
        rate: optional(within(1, 1e5)),
        speed: optional(within(1, 1e5)),
        life: optional(within(1, 1e5)),
        params: optional((bounds: unknown) => isObject(bounds) && Object.values(bounds).every(within(1))),
      }),
      velocity: optional(coordinates(3)),
      inheritScale: flag,
      matrix: coordinates(16),
      offset: coordinates(3),
      emitters: [
        {
          capacity: whole(1, MAX_CAPACITY),
          custom: [text],
          cadence: optional(whole(0, 7)),
          optional: optional([{ name: text, width: whole(1, 65536) }]),
          meshNumbers: optional(whole(1, 1e9)),
          history: optional(whole(1, 2 ** 30)),
          count: word,
          nextId: word,
          nextDraw: word,
          pluginDraws: word,
          time: within(0, LATEST),
          loopTime: within(-LATEST, LATEST),
          loopNumber: within(0, LATEST),
          owed: within(-1, 1),
          owedByDistance: within(-1, 1),
          dropped: within(0),
        },
      ],
    },
  ],
};

/** Each emitter's arrays are its pose, the header's attributes, its custom ones, its optional ones, then any trails. They are views of the input. */
export function readSnapshot(input: unknown): { header: Header; arrays: Map<SavedEmitter, Int32Array[]> } {
  const words = toWords(input);
  const length = words[At.headerLength] >>> 0;
  let at = At.header + Math.ceil(length / 4);
  demand(at <= words.length, 'header');
  const header = parse(
    new TextDecoder().decode(new Uint8Array(words.buffer, words.byteOffset + 4 * At.header, length)),
  );
  const fault = findFault(HEADER, header);
  demand(!fault, fault?.reduce<string>(childPath, '') || 'header');

  const take = (count: number, mayBeShort: boolean): Int32Array => {
    const taken = words[at++];
    demand((taken === count || (mayBeShort && count > 0 && taken === 1)) && at + taken <= words.length, 'count');
    at += taken;
    return words.subarray(at - taken, at);
  };
  const arrays = new Map<SavedEmitter, Int32Array[]>();
  const { effects, definitions, attributes, nextEffectId, remainder, fixedStep = 0 } = header as Header;
  demand(remainder <= fixedStep, 'remainder');
  for (const [index, effect] of effects.entries()) {
    demand(effect.id < (effects[index + 1]?.id ?? nextEffectId), 'id');
    const { asleepSince, offscreen = 'simulate' } = effect;
    demand(asleepSince === undefined || (offscreen !== 'simulate' && asleepSince <= effect.time), 'asleepSince');
    demand(effect.definition < definitions.length, 'definition');
    for (const emitter of effect.emitters) {
      const { count, capacity, custom, optional = [] } = emitter;
      demand(count <= capacity, 'count');
      const taken = [take(POSE_WORDS, false)];
      const columns = optional.reduce((sum, { width }) => sum + width, attributes.length + custom.length);
      while (taken.length <= columns) taken.push(take(count, true));
      if (emitter.meshNumbers) taken.push(take(emitter.meshNumbers, false));
      if (emitter.history) taken.push(take(emitter.history, false));
      arrays.set(emitter, taken);
    }
  }
  demand(words.length - at < 4, 'length');
  return { header: header as Header, arrays };
}

export function demand(holds: boolean, what: string): void {
  if (!holds) throw new MotesError('invalid-snapshot', `this snapshot is damaged: its ${what} is wrong.`);
}

export function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return demand(false, 'JSON');
  }
}

function toWords(input: unknown): Int32Array {
  const view = input instanceof ArrayBuffer && input.byteLength > 0 ? new Uint8Array(input) : input;
  if (!ArrayBuffer.isView(view)) throw badArgument('the bytes of a snapshot', input, 'bytes');
  const { buffer, byteOffset, byteLength } = view;
  demand(byteLength > 4 * At.header, 'length');
  const length = Math.floor(byteLength / 4);
  // Words must be aligned, and shared memory could change between the checks and the copy.
  const words =
    byteOffset % 4 === 0 && buffer instanceof ArrayBuffer
      ? new Int32Array(buffer, byteOffset, length)
      : new Int32Array(new Uint8Array(buffer, byteOffset, byteLength).slice().buffer, 0, length);
  if (MAGIC.some((part, i) => words[i] !== part))
    throw new MotesError('invalid-snapshot', 'these bytes are not a snapshot.');
  if (words[At.version] > VERSION) {
    const reason = `this snapshot is version ${words[At.version]}, and this release of Motes reads up to version ${VERSION}. Update Motes.`;
    throw new MotesError('unsupported-version', reason);
  }
  demand(words[At.version] > 0, 'version');
  demand(byteLength % 16 === 0, 'length');
  demand(words[At.checksum] === checksum(words, At.headerLength), 'checksum');
  return words;
}

/** The keys that lead to the first value that does not fit. */
function findFault(shape: Shape, value: unknown): (string | number)[] | undefined {
  if (typeof shape === 'function') return shape(value as never) ? undefined : [];
  const isList = Array.isArray(shape);
  if (!(isList ? Array.isArray(value) : isObject(value))) return [];
  for (const key of isList ? (value as []).keys() : Object.keys(shape)) {
    const fault = findFault(isList ? shape[0] : shape[key], (value as never)[key]);
    if (fault) return [key, ...fault];
  }
  return undefined;
}
