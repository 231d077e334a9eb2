// Whatever the user opens or drops goes where it belongs, and one Save saves it all.
import { computed, signal } from '@preact/signals';
import { decodeText } from '../../text/decode.js';
import { model, openModelFiles } from '../attachment/model.js';
import { isOffsetsText, offsetsFile, replaceOffsets } from '../attachment/offsets.js';
import { chooseFiles } from '../files/browser.js';
import { effectFile, saveEffect } from '../files/effect-file.js';
import { isModelFile } from '../files/gltf.js';
import { text as effectText } from '../model/document.js';
import { notify, notifyFailure } from '../model/notices.js';
import { companionsAmong, openEffectText } from './import.js';

const MOST_TEXT_BYTES = 2 ** 25;

/** They outlast the model that they were made on. */
const hasNewOffsets = offsetsFile.isChanged;
export const hasChanges = computed(() => effectFile.isChanged.value || hasNewOffsets.value);

/** A file that would not open is old news after the next try, or the next edit. */
const tries = signal(0);
const nextTry = computed(() => [tries.value, effectText.value]);

export async function saveAll(): Promise<void> {
  const isEffectSaved = !effectFile.isChanged.value && effectFile.version.value !== null;
  if (!(isEffectSaved && hasNewOffsets.value)) await saveEffect();
  if (hasNewOffsets.value) await offsetsFile.save();
}

export async function chooseAndOpen(): Promise<void> {
  await openFiles(await chooseFiles(''));
}

export async function openFiles(files: readonly File[]): Promise<void> {
  tries.value++;
  const hasModel = files.some(isModelFile);
  const companions = hasModel ? [] : await companionsAmong(files);
  const isPart = (file: File) =>
    companions.includes(file) || file.type.startsWith('image/') || /\.bin$/i.test(file.name);
  if (hasModel) await openModelFiles(files.filter((file) => isModelFile(file) || isPart(file)));
  else if (files.length > 0 && files.every(isPart))
    notify(
      'warning',
      'That is not an effect or a model',
      ['To use an image, choose it under Rendering, Texture.'],
      () => nextTry.value,
    );

  for (const file of files.filter((each) => !isModelFile(each) && !isPart(each))) {
    try {
      if (file.size > MOST_TEXT_BYTES) throw new Error('It is over the limit of 32 MiB for a text file.');
      const text = decodeText(new Uint8Array(await file.arrayBuffer()));
      if (!isOffsetsText(text)) await openEffectText(text, file.name, companions);
      else if (model.value) replaceOffsets(text);
      else throw new Error('It holds attachments. Load its model first.');
    } catch (cause) {
      notifyFailure(`${file.name} could not be opened`, cause, () => nextTry.value);
    }
  }
}
