// The effect being edited. Its text is the truth, faults and all; what plays is the last version that had none.
import { batch, computed, effect, signal } from '@preact/signals';
import { type ParseError, parseTree } from 'jsonc-parser';
import { object } from '../../core/checks/fields.js';
import { isObject } from '../../core/checks/json.js';
import { Tidier } from '../../core/definition/tidy.js';
import { checkEffect, type EffectDefinition, effectFields, type MotesError, type PluginModule } from '../../index.js';
import { printFile } from '../../text/print.js';
import { record, recordTentatively } from './history.js';
import { getIn, isSame, type JsonObject, type Path, pathText, setIn } from './json.js';
import { rewrite } from './rewrite.js';

/** An effect whose outline the panels can follow, though any value in it may be wrong. */
export interface LooseEffect extends JsonObject {
  readonly params?: unknown;
  readonly emitters: readonly LooseEmitter[];
}

export interface LooseEmitter extends JsonObject {
  readonly name?: unknown;
  readonly modules?: readonly JsonObject[];
}

export const EMPTY_EFFECT: EffectDefinition = { version: 1, emitters: [] };

export const plugins = signal<readonly PluginModule[]>([]);
export const text = signal(printFile(EMPTY_EFFECT));
export const lastGood = signal(EMPTY_EFFECT);
/** Why the world would not take `lastGood`, such as a lack of memory. */
export const refusal = signal<MotesError | undefined>(undefined);

const report = computed(() => checkEffect(text.value, { modules: plugins.value }));

export const errors = computed(() => (report.value.effect && refusal.value ? [refusal.value] : report.value.errors));
export const warnings = computed(() => report.value.warnings);

/** The latest edit's own result, which stays tidy even when a fault keeps the reader from returning one. */
let edited: { text: string; value: LooseEffect } | undefined;

/** Undefined while the text is too broken for the panels to edit. */
export const editable = computed((): LooseEffect | undefined => {
  if (edited?.text === text.value && !report.value.effect) return edited.value;
  return (report.value.effect as LooseEffect | undefined) ?? readLoosely(text.value, report.value.errors);
});

export const shown = computed(() => editable.value ?? (lastGood.value as unknown as LooseEffect));

effect(() => {
  const good = report.value.effect;
  if (good && !isSame(good, lastGood.peek())) lastGood.value = good;
});

export function setText(next: string, gesture?: string): void {
  record({ target: text, value: next }, gesture);
}

/** As `recordTentatively`. Taking the change back also brings back what was playing before it. */
export function editTentatively(change: () => void): (() => void) | undefined {
  const wasGood = lastGood.peek();
  const takeBack = recordTentatively(change);
  return (
    takeBack &&
    (() =>
      batch(() => {
        takeBack();
        if (!report.peek().effect) lastGood.value = wasGood;
      }))
  );
}

export function replaceEffect(value: LooseEffect, gesture?: string): void {
  const old = editable.value;
  if (!old) return;
  edited = { text: rewrite(text.value, old, value), value };
  setText(edited.text, gesture);
}

/** `undefined` removes the value, which puts a setting back to its default. */
export function edit(path: Path, value: unknown): void {
  if (isSame(getIn(shown.value, path), value)) return;
  replaceEffect(setIn(shown.value, path, value) as LooseEffect, pathText(path));
}

function readLoosely(source: string, faults: readonly MotesError[]): LooseEffect | undefined {
  if (faults.some(({ code, path }) => code === 'syntax' || (code === 'limit' && path === ''))) return undefined;
  const slips: ParseError[] = [];
  const tree = parseTree(source, slips, { allowTrailingComma: true });
  if (!tree || slips.length > 0) return undefined;
  const tidier = new Tidier(new Map(plugins.value.map((plugin) => [plugin.type, plugin])));
  const value = tidier.tidy(tree, object(effectFields, ''), '');
  const isListOf = (list: unknown, test: (entry: unknown) => boolean) => Array.isArray(list) && list.every(test);
  const isEmitter = (entry: unknown) =>
    isObject(entry) && (entry.modules === undefined || isListOf(entry.modules, isObject));
  return isObject(value) && isListOf(value.emitters, isEmitter) ? (value as LooseEffect) : undefined;
}
