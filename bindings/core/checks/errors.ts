/** Why something was refused or warned of. Codes are stable; messages may improve. */
export type MotesErrorCode =
  /** Text cannot be read as its format, or gives a key twice. */
  | 'syntax'
  /**
   * A setting has the wrong type or is out of range, a number such as `"1,5"` is ambiguous, or sub-emitters form a
   * cycle.
   */
  | 'invalid-value'
  /** A required setting is absent, such as the `capacity` of an endless stream that lives forever. */
  | 'missing-value'
  /** A setting or option does not exist. The message offers the nearest name. */
  | 'unknown-key'
  /** A module's type has no dot, and is not built in. */
  | 'unknown-module'
  /** No emitter of the effect has that name. */
  | 'unknown-emitter'
  /** A file or snapshot comes from a later release. */
  | 'unsupported-version'
  /** The bytes are not a snapshot, or are cut short, altered or at odds with themselves. */
  | 'invalid-snapshot'
  /** An argument has the wrong type or is out of range. */
  | 'invalid-argument'
  /** A limit was passed, and the message names it. As a warning: a batch run was cut short. */
  | 'limit'
  /** The engine or `maxBytes` refused memory, or an edit needs room that would detach views in use. */
  | 'out-of-memory'
  /** The object has been disposed of. */
  | 'disposed'
  /**
   * A hook, provider or listener called `step`, `update` or `restore`. Or a hook or provider called `snapshot` or
   * `hash`, sorted its own emitter or read its strips, or started a seek or prewarm during one.
   */
  | 'reentrant'
  /** A hook, provider or listener threw. The message names it, and its error is the `cause`. */
  | 'callback-failed'
  /**
   * The browser lacks WebAssembly SIMD, or the page's security policy forbids compiling it. From a view, the engine is
   * too old.
   */
  | 'unsupported-engine'
  /** A file could not be read or loaded. For a texture in `motes render`, this is only a warning. */
  | 'read-failed'
  /** A file could not be written. */
  | 'write-failed'
  /** A signal stopped the run. */
  | 'interrupted'
  /** A worker thread died. */
  | 'worker-failed'
  /** Warning: threads could not be used, so the world runs on one. */
  | 'single-threaded'
  /** Warning: an emitter is full. Raise its `capacity`. */
  | 'births-dropped'
  /** Warning: a plugin is not registered. Its entry is kept, and does nothing until it is. */
  | 'unknown-plugin'
  /**
   * Warning: a `collision` module has neither a ground nor providers, or no emitter of a batch run can hit its scene.
   */
  | 'no-collider'
  /** Warning: an importer left out a setting that Motes has no match for. */
  | 'not-imported'
  /** Warning: an importer used the nearest match, or `motes render` drew coarsely or could not see the particles. */
  | 'approximated'
  /** Warning: a view has no mesh of that name, so it draws a cube. */
  | 'missing-mesh'
  /** Warning: a texture is neither in the view's `textures` nor a URL that loads, so a soft disc is drawn. */
  | 'missing-texture'
  /** Warning: a renderer cannot honour a setting. It draws the emitter without it. */
  | 'unsupported-setting'
  /** Warning: a batch run has a wind that no emitter follows, or a parameter outside its range. */
  | 'unused-setting'
  /** Warning: a burst reaches past the emitter's `duration`, where it never fires. */
  | 'unused-burst';

/** Where a fault lies, and what led to it. */
export interface MotesErrorDetails {
  /** The setting or argument at fault. */
  path?: string;
  /** The line in the text, counted from 1. */
  line?: number;
  /** The column in that line, counted from 1. */
  column?: number;
  /** The error that led to this one. */
  cause?: unknown;
}

/** Everything that Motes throws, and every warning that it passes to `onWarning`. */
export class MotesError extends Error {
  override readonly name = 'MotesError';
  /** Keeps its meaning in later releases, which the message may not. */
  readonly code: MotesErrorCode;
  /** The setting or argument at fault, such as `emitters[0].lifetime.min`. Empty when there is none. */
  readonly path: string;
  /** The message without its place. */
  readonly reason: string;
  /** The place in the text, counted from 1, when the fault is in text. */
  readonly line: number | undefined;
  /** The column in that line, counted from 1. */
  readonly column: number | undefined;

  constructor(code: MotesErrorCode, reason: string, details: MotesErrorDetails = {}) {
    const { path = '', line, column } = details;
    const place = [path, line && `(line ${line}, column ${column})`].filter(Boolean).join(' ');
    super(place ? `${place}: ${reason}` : reason, 'cause' in details ? { cause: details.cause } : undefined);
    this.code = code;
    this.path = path;
    this.reason = reason;
    this.line = line;
    this.column = column;
  }
}

/** A short rendering of any value, for messages. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value ? 'an object' : String(value);
}

export function expected(what: string, got: unknown, path: string, code: MotesErrorCode = 'invalid-value'): MotesError {
  return new MotesError(code, `expected ${what}, got ${describe(got)}.`, { path });
}
