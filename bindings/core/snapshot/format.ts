// What a snapshot holds. Every later release must read it. `npm run docs` writes docs/snapshot-format.md from the doc
// comments here.

import type { Headroom } from '../definition/widest.js';
import type { Progress } from '../memory/record.js';
import type { Terms } from '../runtime/effect-state.js';
import type { SteeringOptions } from '../runtime/steering.js';
import type { WorldSettings } from '../runtime/world-state.js';

/**
 * This is version 1, which later releases will read. A release refuses a higher version than its own with
 * `unsupported-version`. All numbers are little-endian, and a word is 4 bytes.
 *
 * | Byte | Holds |
 * | --- | --- |
 * | 0 | `MOTESNAP` in ASCII |
 * | 8 | The version, as a uint32 |
 * | 12 | XXH32, with seed 0, of everything from byte 16 on |
 * | 16 | The header's length in bytes, as a uint32 |
 * | 20 | The header: JSON in UTF-8, then zeros up to a whole word |
 * | After the header | The arrays, then zeros up to a multiple of 16 bytes |
 *
 * Each emitter of each effect, in order, has these arrays. Each begins with its length in words, as a uint32.
 *
 * 1. Its pose at the end of its last step, as 18 float32s: the X, Y and Z axes, the translation, the offset, and its
 *    own velocity.
 * 2. One array for each of `attributes`, one for each of `custom`, then `width` for each of `optional`. `id` and `tag`
 *    are uint32, and the rest float32. The length is `count`, or 1 when every particle has the same bits.
 * 3. With `meshNumbers`, the vertices that `setMeshPositions` gave it, as float32s.
 * 4. With `history`, one array of its trails: the `History` of `assembly/abi/strips.ts`, then each `Track` with its
 *    points.
 */
export const VERSION = 1;

/** "MOTESNAP" */
export const MAGIC = [0x45544f4d, 0x50414e53];

/** Places at the start of a snapshot, in words. The checksum covers all that follows it. */
export enum At {
  version = 2,
  checksum,
  headerLength,
  header,
}

/**
 * Beside the keys below, an emitter has these numbers:
 *
 * - `count` and `dropped` are as in the API.
 * - `time` is the seconds since it started, `loopTime` its place in the loop (negative during the delay), and
 *   `loopNumber` the loops that it has completed.
 * - `owed` and `owedByDistance` are the fraction of a birth that each rate has earned.
 * - `nextId` is the next birth's number, `nextDraw` the number that its random values come from, and `pluginDraws` the
 *   calls of `random` by plugins.
 */
export interface SavedEmitter extends Progress {
  /** As in the API. */
  capacity: number;
  /** The names of its custom attributes. */
  custom: readonly string[];
  /**
   * In a world with a fixed step, how its effect's moves have fallen among the steps: the `Cadence` bits of
   * `assembly/abi/emitter.ts`.
   */
  cadence?: number;
  /** The `name` and `width` of each column that its modules have added. Left out when there are none. */
  optional?: readonly { name: string; width: number }[];
  /** How many numbers `setMeshPositions` was given, if it has been called. */
  meshNumbers?: number;
  /** How many words its trails take. Left out when it has none. */
  history?: number;
}

/**
 * Beside the keys below, an effect has `offscreen`, `maxDistance` and `priority`, as `world.add` takes them. An
 * optional key is left out at its default, as it is in a snapshot from before it existed.
 */
export interface SavedEffect extends Partial<Terms> {
  /** As in the API. */
  id: number;
  /** A uint32 that stands for what it was first added with. It is only compared. */
  origin: number;
  /** An index into `definitions`. */
  definition: number;
  /** As in the API. */
  seed: number;
  /** As in the API. */
  time: number;
  /** As in the API. */
  timeScale: number;
  /** As in the API. */
  paused: boolean;
  /** Whether `stop` is in force. */
  stopped: boolean;
  /** True until its first step after starting. */
  fresh: boolean;
  /** Whether `emit` or `clear` has been called since it started. */
  handFed: boolean;
  /** Whether listeners have heard that it finished. */
  announced: boolean;
  /** As in the API. */
  autoDispose: boolean;
  /** As in the API. */
  inheritScale: boolean;
  /** As in the API. */
  visible?: boolean;
  /** Its `time` when it fell asleep. */
  asleepSince?: number;
  /** True if it may sleep, is awake, and has not been seen since the last update. */
  unseen?: boolean;
  /** From `setVelocity`. */
  velocity?: number[];
  /** The multipliers that are not 1, and the parameters that have been set, as options of `add`. */
  steering?: SteeringOptions;
  /** The bounds on its steering that its capacities allow for. */
  headroom?: Headroom;
  /** The latest transform, as it was given: 16 numbers. */
  matrix: number[];
  /** The latest offset: 3 numbers. */
  offset: number[];
  /** One for each of the definition's. */
  emitters: SavedEmitter[];
}

/**
 * Beside the keys below, the header has the world's options `seed`, `maxStep`, `maxElapsed` and, if it has one,
 * `fixedStep`.
 */
export interface Header extends WorldSettings {
  /** Seconds stepped. */
  time: number;
  /** Seconds given to `update` and not yet stepped. */
  remainder: number;
  /** `[x, y, z]`. */
  wind: number[];
  /** The id that `add` gives next. */
  nextEffectId: number;
  /** Left out when there is none. */
  particleBudget?: number;
  /** The sum of all `shiftOrigin` calls. Left out when it is zero. */
  origin?: number[];
  /** True if the last update was too short for a fixed step, and otherwise left out. */
  hasIdled?: boolean;
  /** True if some effect may sleep, and a view has drawn since the last update, and otherwise left out. */
  hasLooked?: boolean;
  /**
   * The names of the arrays of `Particles`, in the order that they are stored. One that is missing gets its default.
   */
  attributes: string[];
  /** Each distinct definition once, as a string of JSON, so that a known one is recognised without being parsed. */
  definitions: string[];
  /** In order of id. */
  effects: SavedEffect[];
}
