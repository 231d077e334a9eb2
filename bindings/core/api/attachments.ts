// The attachment file: named places on a model, where effects can be attached.

import { badArgument } from '../checks/arguments.js';
import { check, FAIL_FAST } from '../checks/check.js';
import { MotesError } from '../checks/errors.js';
import { type Field, json, number, object, optional, required, string, vector } from '../checks/fields.js';
import { copyJson } from '../checks/json.js';
import type { Vector } from '../checks/types.js';
import { Tidier } from '../definition/tidy.js';
import { locator, offsetOf, readTree } from './parse.js';

/** A place on a model. Every engine adapter's `attach` takes one. */
export interface Attachment {
  /** The name of a node in the model. Without it, the model's own root. */
  readonly node?: string;
  /** A point in the node's frame. */
  readonly offset?: Vector;
  /** Degrees about X, Y and Z, which turn the effect at that point: the matrix Rx · Ry · Rz. */
  readonly rotation?: Vector;
}

/** A model's attachments by name, as saved beside it. */
export interface AttachmentFile {
  /** A later version than this release reads is refused as such. */
  readonly version: 1;
  /** Each place, under a name of your choice. */
  readonly attachments: Readonly<Record<string, Attachment>>;
  /** Any JSON of your own, kept as it is. */
  readonly meta?: unknown;
}

const VERSION = 1;

/**
 * Reads an attachment file, as leniently as `parseEffect` reads an effect.
 *
 * @throws {@link MotesError} for the first fault, with its path, line and column.
 */
export function parseAttachments(text: string): AttachmentFile {
  if (typeof text !== 'string') throw badArgument('the text of an attachment file', text, 'text');
  const source = text.replace(/^\uFEFF+/, '');
  const tree = readTree(source, 'An attachment file looks like { "version": 1, "attachments": {} }.');
  if (tree instanceof MotesError) throw tree;

  // The names are the user's own, so a first reading finds them.
  const outline = new Tidier(new Map()).tidy(tree, fileField([]), '') as Partial<AttachmentFile> | null;
  const field = fileField(Object.keys(outline?.attachments ?? {}));
  const tidier = new Tidier(new Map());
  const file = tidier.tidy(tree, field, '') as AttachmentFile;
  try {
    if (typeof file?.version === 'number' && file.version > VERSION) {
      const reason = `this attachment file is version ${file.version}, and this release of Motes reads up to version ${VERSION}. Update Motes.`;
      throw new MotesError('unsupported-version', reason, { path: 'version' });
    }
    if (tidier.faults.length > 0) throw tidier.faults[0];
    check(field, file, '', FAIL_FAST);
    return Object.assign({ version: VERSION }, copyJson(file));
  } catch (fault) {
    throw fault instanceof MotesError ? locator(source)(fault, offsetOf(fault, tidier)) : fault;
  }
}

function fileField(names: readonly string[]): Field {
  const attachment = object(
    { node: optional(string('', '')), offset: vector([0, 0, 0], ''), rotation: vector([0, 0, 0], '') },
    '',
  );
  return object(
    {
      version: number(VERSION, '', { min: 1, integer: true }),
      attachments: required(object(Object.fromEntries(names.map((name) => [name, attachment])), '')),
      meta: json(undefined, ''),
    },
    '',
  );
}
