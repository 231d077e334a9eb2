import { getSystemErrorMap } from 'node:util';
import { MotesError } from '../../index.js';

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function systemCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** As in "cannot write out.csv: no space left on device." */
export function fileError(action: 'read' | 'write', file: string, cause: unknown): MotesError {
  if (cause instanceof MotesError) return cause;
  const name = file !== '-' ? file : action === 'read' ? 'standard input' : 'standard output';
  const reason =
    systemCode(cause) === 'EISDIR'
      ? 'it is a folder'
      : (getSystemErrorMap().get((cause as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(cause));
  return new MotesError(`${action}-failed`, `cannot ${action} ${name}: ${reason}.`, { cause });
}

/** The reader of a pipe has seen enough, as `head` does. That is no failure. */
export function isClosedPipe(error: unknown): boolean {
  return error instanceof MotesError && error.code === 'write-failed' && systemCode(error.cause) === 'EPIPE';
}

/** A fault in a file, with `file:line:column` at the start of its message, where editors and CI look for it. */
export function inFile(file: string, fault: MotesError): MotesError {
  const { code, reason, path, line, column } = fault;
  const error = new MotesError(code, reason, { path, line, column });
  error.message = [placeOf(file, fault), path, reason].filter(Boolean).join(': ');
  return error;
}

export function placeOf(file: string, { line, column }: Pick<MotesError, 'line' | 'column'>): string {
  return [file === '-' ? '<stdin>' : file, line, column].filter(Boolean).join(':');
}
