import type { MotesError } from '../checks/errors.js';
import type { CheckedOf, Fields } from '../checks/fields.js';
import type { ColumnNeed } from '../memory/columns.js';
import type { Packed } from '../memory/struct.js';

/** When in a step a module acts. Within a stage, modules run in list order. */
export type ModuleStage = 'shape' | 'force' | 'plugin' | 'collision' | 'rotation' | 'appearance' | 'children';

/** All that an editor or a reference page needs to know of a module, built in or plugin. */
export interface ModuleDescriptor<F extends Fields = Fields, Type extends string = string> {
  /** Its name in effect files. A plugin's has a dot, a built-in module's has none. */
  readonly type: Type;
  /** Its name in an editor. */
  readonly title: string;
  /** What it does, for tooltips and reference pages. */
  readonly description: string;
  /** When in a step it runs. */
  readonly stage: ModuleStage;
  /** Its settings, by name. */
  readonly fields: F;
}

/** What a module may need to know of its emitter. */
export interface Surroundings {
  readonly flat: boolean;
  readonly local: boolean;
  /** A parameter gives its place in the world, which is then measured from the present origin. */
  readonly isPlaced?: boolean;
  /** How many textures the emitter's `render.texture` lists; at least 1. */
  readonly textures: number;
  /** How many modules of its own type come before it. */
  readonly earlier: number;
  readonly render: { readonly texture?: string | readonly string[]; readonly frameBlend: boolean };
}

export const AFTER_MOVE = ['steers', 'kills', 'traces', 'wraps'] as const;

/** A module as the kernels will run it. */
export interface Compiled {
  readonly parameters: Packed;
  /** The optional columns that it needs. */
  readonly columns?: readonly ColumnNeed[];
  /** The most that it multiplies a drawn size by, for bounds. */
  readonly growth?: number;
  /** It runs once on each newborn instead of in its stage. */
  readonly atBirth?: boolean;
  /** It runs when the move is over, in this turn. A force runs in its stage as well. */
  readonly afterMove?: (typeof AFTER_MOVE)[number];
  /** It is one of the movers, which go with the motion step: instead of running in its stage, or as well. */
  readonly moves?: 'only' | 'too';
  /** It runs on the launch directions instead of in its stage. */
  readonly aims?: boolean;
  /** What it changes, where the emitter must prepare for that. */
  readonly writes?: 'rotation' | 'color' | 'frame' | 'normals' | 'speed';
  /** Its gradient table, when that and the age are all that it reads. */
  readonly gradientByAge?: Float32Array;
}

export interface BuiltInModule<F extends Fields = Fields, Type extends string = string>
  extends ModuleDescriptor<F, Type> {
  /** A fault that only shows between fields. */
  check?(fields: CheckedOf<F>, path: string): MotesError | undefined;
  /** Absent, or gives nothing, when the module has no kernel of its own. */
  compile?(fields: CheckedOf<F>, surroundings: Surroundings): Compiled | undefined;
}

export function builtIn<F extends Fields, const Type extends string>(
  module: Omit<BuiltInModule<F, Type>, 'title'>,
): BuiltInModule<F, Type> {
  const words = module.type.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return { title: words[0].toUpperCase() + words.slice(1), ...module };
}
