// Through the system's clipboard, so that it reaches an editor in another tab or on another port.
import { batch } from '@preact/signals';
import { printFile } from '../../text/print.js';
import { copy } from '../files/browser.js';
import { clipOfEmitter, clipOfModule, paste, readClip } from '../model/clips.js';
import { editable, replaceEffect, shown, text } from '../model/document.js';
import { emitters, select, selected } from '../model/emitters.js';
import type { JsonObject } from '../model/json.js';
import { notify } from '../model/notices.js';
import { withParams } from '../model/params.js';

/** For a browser that will not let the page read its clipboard. */
let lastCopied = '';

export function copyEmitter(index: number): void {
  lastCopied = printFile(clipOfEmitter(shown.value, index));
  void copy(lastCopied, 'Emitter');
}

export function copyModule(module: JsonObject): void {
  lastCopied = printFile(clipOfModule(shown.value, module));
  void copy(lastCopied, 'Module');
}

export async function pasteFromClipboard(): Promise<void> {
  pasteText((await navigator.clipboard?.readText().catch(() => undefined)) ?? lastCopied);
}

export function pasteText(source: string): void {
  const refusal = tryToPaste(source);
  if (refusal) notify('warning', 'Nothing was pasted', [refusal], () => text.value);
}

/** Returns why it cannot, if it cannot. */
function tryToPaste(source: string): string | undefined {
  const effect = editable.value;
  const clip = readClip(source);
  if (!effect) return 'Put the JSON right first.';
  if (!clip) return 'Copy an emitter or a module first. If you have, press Ctrl+V here.';
  if (!('emitters' in clip) && selected.value < 0) return 'A module needs an emitter to go in.';

  const { params, remarks, ...changed } = paste(effect, selected.value, clip);
  const toSelect = 'emitters' in clip ? emitters.value.length : selected.value;
  batch(() => {
    replaceEffect(withParams({ ...effect, ...changed }, { ...Object(effect.params), ...params }));
    select(toSelect);
  });
  const title = `${'emitters' in clip ? 'Emitter' : 'Module'} pasted`;
  notify(remarks.length > 0 ? 'warning' : 'success', title, remarks, () => text.value);
  return undefined;
}
