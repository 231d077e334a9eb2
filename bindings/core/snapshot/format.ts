// What a snapshot holds, by name. docs/snapshots.md describes it, and every later release must read it.
//
//   | magic (8) | version | checksum | header length | header: JSON | arrays, each after its length | zeros |

import { Column, EmitterAt, END_FRAME, FrameAt } from '../memory/generated/layout.js';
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

export const ATTRIBUTES = {
  positionX: Column.positionX,
  positionY: Column.positionY,
  positionZ: Column.positionZ,
  velocityX: Column.velocityX,
  velocityY: Column.velocityY,
  velocityZ: Column.velocityZ,
  age: Column.age,
  ageRate: Column.ageRate,
  seed: Column.seed,
  id: Column.id,
  size: Column.size,
  colorR: Column.colorR,
  colorG: Column.colorG,
  colorB: Column.colorB,
  colorA: Column.colorA,
  rotation: Column.rotation,
  angularVelocity: Column.angularVelocity,
  tag: Column.tag,
};

export const COUNTERS = [
  ['count', EmitterAt.count],
  ['nextId', EmitterAt.nextId],
  ['nextDraw', EmitterAt.nextDraw],
  ['pluginDraws', EmitterAt.pluginDraws],
] as const;

export const CLOCKS = [
  ['time', EmitterAt.time],
  ['loopTime', EmitterAt.loopTime],
  ['loopNumber', EmitterAt.loopNumber],
  ['owed', EmitterAt.owed],
  ['owedByDistance', EmitterAt.owedByDistance],
  ['dropped', EmitterAt.dropped],
] as const;

/** Where an emitter's last step left it, and how fast: 18 words of its record. */
export const POSE = [
  END_FRAME + FrameAt.x,
  END_FRAME + FrameAt.y,
  END_FRAME + FrameAt.z,
  END_FRAME + FrameAt.translation,
  END_FRAME + FrameAt.offset,
  EmitterAt.velocity,
].flatMap((at) => [at, at + 4, at + 8]);

export type SavedEmitter = Record<(typeof COUNTERS | typeof CLOCKS)[number][0] | 'capacity', number> & {
  custom: readonly string[];
};

export interface SavedEffect {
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
  matrix: number[];
  offset: number[];
  emitters: SavedEmitter[];
}

export interface Header extends WorldSettings {
  time: number;
  remainder: number;
  wind: number[];
  nextEffectId: number;
  attributes: (keyof typeof ATTRIBUTES)[];
  /** As text, so that a known one is recognised without being parsed. */
  definitions: string[];
  effects: SavedEffect[];
}
