// The model's attachment file, and the entry of it that the effect sits on.
import { batch, computed, signal } from '@preact/signals';
import { parse } from 'jsonc-parser';
import { isObject } from '../../core/checks/json.js';
import { type Attachment, type AttachmentFile, MotesError, parseAttachments } from '../../index.js';
import { printFile } from '../../text/print.js';
import { SavedText, withPlainLineEnds } from '../files/saved-text.js';
import { record } from '../model/history.js';
import { freeName } from '../model/names.js';
import { rewrite } from '../model/rewrite.js';

type Entries = AttachmentFile['attachments'];

const FIRST_NAME = 'muzzle';

/** Empty while the model has no attachment file. */
const text = signal('');
const wantedName = signal(FIRST_NAME);

export const offsetsFile = new SavedText(text, 'offsets');

const reading = computed((): AttachmentFile | MotesError => {
  try {
    return text.value.trim() === '' ? { version: 1, attachments: {} } : parseAttachments(text.value);
  } catch (fault) {
    if (fault instanceof MotesError) return fault;
    throw fault;
  }
});

/** A file that cannot be read is not edited either, so nothing in it is lost. */
export const offsetsFault = computed(() => (reading.value instanceof MotesError ? reading.value : undefined));
const entries = computed((): Entries => (reading.value instanceof MotesError ? {} : reading.value.attachments));

export const attachmentNames = computed(() =>
  Object.keys(entries.value).length > 0 ? Object.keys(entries.value) : [FIRST_NAME],
);
export const currentName = computed(() =>
  attachmentNames.value.includes(wantedName.value) ? wantedName.value : attachmentNames.value[0],
);
export const current = computed((): Attachment => entries.value[currentName.value] ?? {});

/** Whether a game that reads the attachment file will find the current entry there, as it is now. */
export const isCurrentSaved = computed(
  () => !offsetsFile.isChanged.value && Object.hasOwn(entries.value, currentName.value),
);

export function chooseAttachment(name: string): void {
  wantedName.value = name;
}

export function editAttachment(patch: Attachment, gesture?: string): void {
  const entry = Object.fromEntries(
    Object.entries({ ...current.value, ...patch }).filter(([, value]) => value !== undefined),
  );
  write({ ...entries.value, [currentName.value]: entry }, currentName.value, gesture);
}

export function addAttachment(): void {
  const name = freeName('point', ['point', ...attachmentNames.value]);
  write({ ...entries.value, [currentName.value]: current.value, [name]: current.value }, name);
}

export function removeAttachment(): void {
  write(Object.fromEntries(Object.entries(entries.value).filter(([name]) => name !== currentName.value)), FIRST_NAME);
}

export function renameAttachment(name: string): void {
  const renamed = attachmentNames.value.map((old) =>
    old === currentName.value ? [name, current.value] : [old, entries.value[old]],
  );
  write(Object.fromEntries(renamed), name);
}

export function isOffsetsText(source: string): boolean {
  const value: unknown = source.includes('"attachments"') && parse(source);
  return isObject(value) && 'attachments' in value && !('emitters' in value);
}

/** @throws {@link MotesError} when the text is at fault, and then changes nothing. */
export function replaceOffsets(source: string): void {
  parseAttachments(source);
  record({ target: text, value: withPlainLineEnds(source) });
}

function write(attachments: Entries, name: string, gesture?: string): void {
  const old = reading.value;
  if (old instanceof MotesError) return;
  const file = { ...old, attachments };
  batch(() => {
    const value = text.value.trim() === '' ? printFile(file) : rewrite(text.value, old, file);
    record({ target: text, value }, gesture);
    wantedName.value = name;
  });
}
