import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { badArgument, checkOptions } from '../checks/arguments.js';
import { MotesError } from '../checks/errors.js';
import { object } from '../checks/fields.js';
import { copyJson } from '../checks/json.js';
import { MAX_JSON_BYTES, MAX_JSON_DEPTH, overLimit } from '../checks/limits.js';
import { checkDefinition, type Plugins } from '../definition/check-effect.js';
import { effectFields } from '../definition/effect-fields.js';
import { Tidier } from '../definition/tidy.js';
import type { EffectDefinition } from '../definition/types.js';
import type { ModuleDescriptor } from '../modules/descriptor.js';
import { defineModule } from './define-module.js';

/** Options for {@link parseEffect} and {@link checkEffect}. */
export interface ParseOptions {
  /** Plugins whose entries should be read and checked too. Any other plugin's data is kept exactly as written. */
  readonly modules?: readonly ModuleDescriptor[];
}

/** All that is wrong with an effect, and the effect itself when nothing is. */
export interface EffectReport {
  /** The clean definition, unless there is an error. */
  readonly effect: EffectDefinition | undefined;
  /** The faults that stop it from playing. */
  readonly errors: readonly MotesError[];
  /** What is probably a mistake, but plays. */
  readonly warnings: readonly MotesError[];
}

/**
 * Reads an effect file as people save and type it: with a byte-order mark, comments, trailing commas,
 * quoted numbers, and keys and choices in another case or with stray spaces.
 *
 * @throws {@link MotesError} for the first fault, with its path, line and column.
 */
export function parseEffect(text: string, options?: ParseOptions): EffectDefinition {
  if (typeof text !== 'string') throw badArgument('the text of an effect file', text, 'text');
  const { effect, errors } = checkEffect(text, options);
  if (!effect) throw errors[0];
  return effect;
}

/**
 * Checks an effect's text as {@link parseEffect} does, or a definition as `world.add` does, but lists the faults instead of throwing.
 *
 * It applies a few rules that the JSON Schema leaves out, such as keys being in order and `min` being no more than
 * `max`.
 */
export function checkEffect(source: unknown, options?: ParseOptions): EffectReport {
  checkOptions(options, ['modules']);
  const modules = options?.modules ?? [];
  if (!Array.isArray(modules)) throw badArgument('a list of modules', modules, 'options.modules');
  const plugins = new Map(Array.from(modules, defineModule).map((module) => [module.type, module]));
  return typeof source === 'string' ? checkText(source.replace(/^\uFEFF+/, ''), plugins) : checkValue(source, plugins);
}

function checkValue(source: unknown, plugins: Plugins): EffectReport {
  const errors: MotesError[] = [];
  try {
    const effect = copyJson(source as EffectDefinition);
    const checked = checkDefinition(effect, plugins, (fault) => errors.push(fault));
    return { effect: checked && effect, errors, warnings: checked?.warnings ?? [] };
  } catch (fault) {
    if (!(fault instanceof MotesError)) throw fault;
    return refused(fault);
  }
}

/** @internal The syntax tree of a file, or the fault that stops it being read. `sample` is what to say of an empty one. */
export function readTree(text: string, sample: string): Node | MotesError {
  if (text.length > MAX_JSON_BYTES) return overLimit(16, 'MiB of JSON', '');
  const locate = locator(text);
  const tooDeep = findExcessDepth(text);
  if (tooDeep !== undefined) return locate(overLimit(MAX_JSON_DEPTH, 'levels of JSON', ''), tooDeep);

  const syntax: ParseError[] = [];
  const tree = parseTree(text, syntax, { allowTrailingComma: true });
  // After one slip the parser guesses, so its later complaints would mislead.
  return syntax.length > 0 || !tree ? locate(syntaxError(text, syntax[0], sample), syntax[0].offset) : tree;
}

function checkText(text: string, plugins: Plugins): EffectReport {
  const tree = readTree(text, 'An effect looks like { "emitters": [] }.');
  if (tree instanceof MotesError) return refused(tree);
  const locate = locator(text);
  const tidier = new Tidier(plugins);
  const report = checkValue(tidier.tidy(tree, object(effectFields, ''), ''), plugins);
  const place = (fault: MotesError) => locate(fault, offsetOf(fault, tidier));
  const explained = new Set(tidier.faults.map((fault) => fault.path));
  const errors = [...tidier.faults, ...report.errors.filter((fault) => !explained.has(fault.path))]
    .sort((a, b) => offsetOf(a, tidier) - offsetOf(b, tidier))
    .map(place);
  return { effect: errors.length > 0 ? undefined : report.effect, errors, warnings: report.warnings.map(place) };
}

function refused(fault: MotesError): EffectReport {
  return { effect: undefined, errors: [fault], warnings: [] };
}

/** The parser recurses, so depth is measured first. */
function findExcessDepth(text: string): number | undefined {
  const scanner = createScanner(text, true);
  const open: string[] = [];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const first = text[scanner.getTokenOffset()];
    if ((first === '{' || first === '[') && open.push(first) > MAX_JSON_DEPTH) return scanner.getTokenOffset();
    // The parser skips a bracket of the wrong kind, and stays as deep as it was.
    if (first === (open.at(-1) === '{' ? '}' : ']')) open.pop();
  }
  return undefined;
}

function syntaxError(text: string, { error, offset, length }: ParseError, sample: string): MotesError {
  if (text.trim() === '') return new MotesError('syntax', `the text is empty. ${sample}`);
  if (text.slice(0, 8).includes('\0'))
    return new MotesError('syntax', 'the text looks like UTF-16 that was read as UTF-8. Save it as UTF-8.');
  if (/^\d,\d/.test(text.slice(Math.max(offset - 2, 0), offset + 1)))
    return new MotesError('syntax', 'not valid JSON: a number has a comma in it. Write 1.5 or 1500, with no comma.');
  const problem = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  const found = text.slice(offset, offset + Math.min(length, 24));
  const hint =
    error === INVALID_SYMBOL
      ? ' Keys and text need straight double quotes, and numbers a digit on each side of the point.'
      : '';
  return new MotesError(
    'syntax',
    `not valid JSON: ${problem} at ${found ? `"${found}"` : 'the end of the text'}.${hint}`,
  );
}

/** jsonc-parser's `ParseErrorCode.InvalidSymbol`, a const enum that cannot be imported. */
const INVALID_SYMBOL = 1;

/** @internal The place of the fault's own key or value or, when it is missing, of the nearest thing around it. */
export function offsetOf({ code, path }: MotesError, { keyOffsets, valueOffsets }: Tidier): number {
  const keyOffset = code === 'unknown-key' || code === 'syntax' ? keyOffsets.get(path) : undefined;
  let outer = path;
  while (outer !== '' && !valueOffsets.has(outer))
    outer = outer.slice(0, Math.max(outer.lastIndexOf('.'), outer.lastIndexOf('['), 0));
  return keyOffset ?? valueOffsets.get(outer) ?? 0;
}

/** Gives faults their line and column. It goes on from the last place, so a list in order takes one pass. */
export function locator(text: string): (fault: MotesError, offset: number) => MotesError {
  let at = 0;
  let line = 1;
  let lineStart = 0;
  return ({ code, reason, path }, offset) => {
    if (offset < at) [at, line, lineStart] = [0, 1, 0];
    for (; at < offset; at++) {
      if (text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n')) [line, lineStart] = [line + 1, at + 1];
    }
    return new MotesError(code, reason, { path, line, column: offset - lineStart + 1 });
  };
}
