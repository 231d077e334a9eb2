import { basename } from 'node:path';
import { companionOptions, describeWarnings, type Recognised, recognise } from '../../import/recognise.js';
import { MotesError } from '../../index.js';
import type { Conversion } from '../../protocol/edit-session.js';
import { printFile } from '../../text/print.js';
import { inFile } from '../files/errors.js';
import { findCompanions } from '../import/companions.js';

/** Another tool's file as a Motes effect that is to be saved beside it. Undefined for any other text. */
export async function convert(
  path: string,
  text: string,
): Promise<{ text: string; conversion: Conversion } | undefined> {
  let recognised: Recognised;
  try {
    recognised = recognise(text);
  } catch {
    // A faulty effect is opened as it is, to be mended.
    return undefined;
  }
  const { importer, read } = recognised;
  if (!importer) return undefined;
  try {
    const named = importer.companions?.named?.(text, {});
    const { effect, warnings } = read(
      await companionOptions(importer, await findCompanions(importer, path, path, { named }), text),
    );
    const conversion = { name: basename(path), tool: importer.tool, warnings: describeWarnings(importer, warnings) };
    return { text: printFile(effect), conversion };
  } catch (fault) {
    throw fault instanceof MotesError ? inFile(path, fault) : fault;
  }
}
