// What a snapshot holds, by name. docs/snapshots.md describes it, and every later release must read it.
//
//   | magic (8) | version | checksum | header length | header: JSON | arrays, each after its length | zeros |

import type { Headroom } from '../definition/widest.js';
import type { Progress } from '../memory/record.js';
import type { Terms } from '../runtime/effect-state.js';
import type { SteeringOptions } from '../runtime/steering.js';
import type { WorldSettings } from '../runtime/world-state.js';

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

export interface SavedEmitter extends Progress {
  capacity: number;
  custom: readonly string[];
  /** Its `Cadence` bits, in a world with a fixed step. */
  cadence?: number;
  /** The optional columns that it had, with their widths. Left out when there are none. */
  optional?: readonly { name: string; width: number }[];
  /** How many numbers `setMeshPositions` was given. They follow its columns. */
  meshNumbers?: number;
  /** How many words its trails take. Left out when it has none. */
  history?: number;
}

/** What has its default is left out, as it is in a snapshot from before it existed. */
export interface SavedEffect extends Partial<Terms> {
  id: number;
  origin: number;
  /** An index into `definitions`. */
  definition: number;
  seed: number;
  time: number;
  timeScale: number;
  paused: boolean;
  stopped: boolean;
  fresh: boolean;
  handFed: boolean;
  announced: boolean;
  autoDispose: boolean;
  inheritScale: boolean;
  visible?: boolean;
  asleepSince?: number;
  velocity?: number[];
  /** The multipliers that are not 1, and the parameters that have been set. */
  steering?: SteeringOptions;
  headroom?: Headroom;
  matrix: number[];
  offset: number[];
  emitters: SavedEmitter[];
}

export interface Header extends WorldSettings {
  time: number;
  remainder: number;
  wind: number[];
  nextEffectId: number;
  particleBudget?: number;
  origin?: number[];
  hasIdled?: boolean;
  /** The common columns that each emitter has an array of. Any other has its default. */
  attributes: string[];
  /** As text, so that a known one is recognised without being parsed. */
  definitions: string[];
  effects: SavedEffect[];
}
