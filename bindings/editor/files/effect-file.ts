// Opening and saving the effect.
import { batch } from '@preact/signals';
import { checkEffect, type EffectDefinition } from '../../index.js';
import type { Conversion } from '../../protocol/edit-session.js';
import { printFile } from '../../text/print.js';
import { EMPTY_EFFECT, errors, lastGood, plugins, text } from '../model/document.js';
import { select } from '../model/emitters.js';
import { earlierSteps } from '../model/history.js';
import { ask, notify, notifyFailure } from '../model/notices.js';
import { openings, showInJson } from '../model/workspace.js';
import { takeLinkedText } from './link.js';
import { SavedText, withPlainLineEnds } from './saved-text.js';
import { session } from './server.js';

const UNNAMED = 'effect.json';

export const effectFile = new SavedText(text, 'effect');

export async function openFirstEffect(): Promise<void> {
  await effectFile.open(session.value?.effect ?? { name: UNNAMED, text: printFile(EMPTY_EFFECT) });
  const conversion = session.value?.conversion;
  if (conversion && effectFile.version.value === null) reportConversion(conversion);
  if (errors.value.length > 0) {
    showInJson(errors.value[0]);
    lastGood.value = latestGoodOf([effectFile.savedText.value, ...earlierSteps(text).map(({ value }) => value)]);
  }
  openLink();
}

function latestGoodOf(texts: string[]): EffectDefinition {
  for (const each of texts.reverse()) {
    const { effect } = checkEffect(each, { modules: plugins.value });
    if (effect) return effect;
  }
  return EMPTY_EFFECT;
}

/** Takes the place of the effect, as one step that Undo takes back. A served editor still saves to its own file. */
export function openText(source: string, name = UNNAMED): void {
  const hadWork = effectFile.isChanged.value;
  batch(() => {
    effectFile.replace(withPlainLineEnds(source), name, [[openings, openings.value + 1]]);
    select(0);
  });
  if (errors.value.length > 0) showInJson(errors.value[0]);
  if (hadWork) notify('success', 'Undo brings back your unsaved effect', [], () => text.value);
}

export function openDefinition(definition: EffectDefinition, name?: string): void {
  openText(printFile(definition), name);
}

export function reportConversion({ name, tool, warnings }: Conversion): void {
  const title = `Imported ${name} from ${tool}`;
  const count = `${warnings.length} ${warnings.length === 1 ? 'warning' : 'warnings'}`;
  if (warnings.length === 0) notify('success', title);
  else notify('warning', `${title}, with ${count}`, warnings, () => openings.value);
}

export function openLink(): void {
  try {
    const linked = takeLinkedText();
    if (linked !== undefined) openText(linked);
  } catch (failure) {
    notifyFailure('The link is damaged or cut short', failure, () => text.value);
  }
}

export async function saveEffect(): Promise<void> {
  const [fault] = errors.value;
  if (fault) {
    const message = `${fault.message}\nA file with an error does not play. Your changes are kept here either way.`;
    if (!(await ask('The effect has an error', message, ['Save anyway']))) return;
  }
  await effectFile.save();
}
