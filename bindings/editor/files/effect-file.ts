// Opening and saving the effect.
import { batch, effect } from '@preact/signals';
import { checkEffect, type EffectDefinition } from '../../index.js';
import { printFile } from '../../text/print.js';
import { EMPTY_EFFECT, errors, lastGood, plugins, setText, text } from '../model/document.js';
import { select } from '../model/emitters.js';
import { ask, notify, notifyFailure } from '../model/notices.js';
import { openings, rightTab } from '../model/workspace.js';
import { readDraft, writeDraft } from './drafts.js';
import { takeLinkedText } from './link.js';
import { SavedText, withPlainLineEnds } from './saved-text.js';
import { session } from './server.js';

export const effectFile = new SavedText(text, 'effect');

export async function openFirstEffect(): Promise<void> {
  const file = session.value?.effect ?? { name: 'effect.json', text: printFile(EMPTY_EFFECT) };
  const goodKey = `good:${session.value?.effect.path ?? ''}`;
  if (await effectFile.open(file)) notify('success', 'Your unsaved changes are back');
  if (errors.value.length > 0) {
    rightTab.value = 'JSON';
    const wasGood = await readDraft<EffectDefinition>(goodKey);
    lastGood.value = checkEffect(wasGood, { modules: plugins.value }).effect ?? EMPTY_EFFECT;
  }
  // Only a draft with faults needs the last good effect kept beside it.
  effect(() => void writeDraft(goodKey, errors.value.length > 0 ? lastGood.value : null));
  openLink();
}

/** Takes the place of the effect, as one step that Undo takes back. A served editor still saves to its own file. */
function openText(source: string, name?: string): void {
  const hadWork = effectFile.isChanged.value;
  batch(() => {
    setText(withPlainLineEnds(source));
    select(0);
    if (name && !session.value) effectFile.name.value = name;
  });
  if (errors.value.length > 0) rightTab.value = 'JSON';
  if (hadWork) notify('success', 'Undo brings back your unsaved effect');
  openings.value++;
}

/** On a static page, that file is now the one being edited, and there is nothing to download until it changes. */
export function openOwnFile(source: string, name: string): void {
  openText(source, name);
  if (!session.value) effectFile.savedText.value = text.value;
}

export function openDefinition(definition: EffectDefinition, name?: string): void {
  openText(printFile(definition), name);
}

export function openLink(): void {
  try {
    const linked = takeLinkedText();
    if (linked !== undefined) openText(linked);
  } catch (cause) {
    notifyFailure('The link is damaged or cut short', cause);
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
