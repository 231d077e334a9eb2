// What a Pixi config asks for, whichever of its formats it was written in.
import type { Range } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import type { Shape } from './shapes.js';
import type { Art } from './textures.js';
import type { Timeline } from './timeline.js';

export type Movement =
  | { readonly kind: 'steady'; readonly source: Source; readonly speed: Range }
  | {
      readonly kind: 'accelerating';
      readonly source: Source;
      readonly speed: Range;
      readonly acceleration: readonly number[];
      /** 0 is no limit. */
      readonly topSpeed: number;
      readonly facesVelocity: boolean;
    }
  | {
      readonly kind: 'timed';
      readonly source: Source;
      readonly speed: Timeline;
      readonly factor: Range;
      readonly path?: Source;
    };

export interface Rotation {
  readonly source: Source;
  readonly start: Range;
  readonly spin?: { readonly source: Source; readonly speed: Range; readonly acceleration: number };
}

export interface Recipe {
  alpha?: Timeline;
  color?: Timeline;
  scale?: { readonly timeline?: Timeline; readonly factor: Range };
  movement?: Movement;
  rotation?: Rotation;
  /** The sprite's starting angle, when that is not the launch direction. */
  fixedRotation?: number;
  blend?: Source;
  art?: Art;
  shape?: Shape;
}
