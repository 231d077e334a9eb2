/** Why something was refused or warned of. Codes are stable; messages may improve. */
export type MotesErrorCode =
  | 'syntax'
  | 'invalid-value'
  | 'missing-value'
  | 'unknown-key'
  | 'unknown-module'
  | 'unknown-emitter'
  | 'unsupported-version'
  | 'invalid-snapshot'
  | 'invalid-argument'
  | 'limit'
  | 'out-of-memory'
  | 'disposed'
  | 'reentrant'
  | 'callback-failed'
  | 'unsupported-engine'
  | 'read-failed'
  | 'write-failed'
  | 'interrupted'
  | 'worker-failed'
  | 'single-threaded'
  | 'births-dropped'
  | 'unknown-plugin'
  | 'no-collider'
  | 'not-imported'
  | 'approximated'
  | 'missing-mesh'
  | 'missing-texture'
  | 'unsupported-setting'
  | 'unused-setting'
  | 'unused-burst';

/** Where a fault lies, and what led to it. */
export interface MotesErrorDetails {
  path?: string;
  line?: number;
  column?: number;
  cause?: unknown;
}

/** Everything that Motes throws, and every warning that it passes to `onWarning`. */
export class MotesError extends Error {
  override readonly name = 'MotesError';
  readonly code: MotesErrorCode;
  /** The setting or argument at fault, such as `emitters[0].lifetime.min`. Empty when there is none. */
  readonly path: string;
  /** The message without its place. */
  readonly reason: string;
  /** The place in the text, counted from 1, when the fault is in text. */
  readonly line: number | undefined;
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
