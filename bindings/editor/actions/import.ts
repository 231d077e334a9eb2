import type { Companion } from '../../import/toolkit/importer.js';
import { checkEffect } from '../../index.js';
import { readAsDataUrl } from '../files/browser.js';
import { openDefinition, openText, reportConversion } from '../files/effect-file.js';
import { plugins } from '../model/document.js';

// The importers are fetched when they are first needed.
const loadImporters = async () => (await import('../../import/importers.js')).IMPORTERS;

/** Those of several files opened together that an importer would take as another's textures, materials or meshes. */
export async function companionsAmong(files: readonly File[]): Promise<File[]> {
  if (files.length < 2) return [];
  const importers = await loadImporters();
  const parts = files.filter(({ name }) => importers.some(({ companions }) => companions?.names.test(name)));
  if (parts.length < files.length) return parts;
  const mains = await Promise.all(importers.map(({ companions }) => companions?.mainAmong?.(files.map(asCompanion))));
  return files.filter(({ name }) => !mains.flat().some((main) => main?.path === name));
}

/** A Motes file opens as it was written, even with faults, which can be mended here. Any other is converted. */
export async function openEffectText(text: string, name: string, companions: readonly File[]): Promise<void> {
  if (await isOwn(text)) return openText(text, name);
  const { companionOptions, describeWarnings, recognise } = await import('../../import/recognise.js');
  const { importer, read } = recognise(text);
  if (!importer) return openText(text, name);
  const { effect, warnings } = read(await companionOptions(importer, companions.map(asCompanion), text));
  openDefinition(effect, name.replace(/(\.\w+)?$/, '.motes.json'));
  reportConversion({ name, tool: importer.tool, warnings: describeWarnings(importer, warnings) });
}

async function isOwn(text: string): Promise<boolean> {
  if (checkEffect(text, { modules: plugins.value }).effect) return true;
  if (!/"\s*emitters\s*"\s*:/i.test(text)) return false;
  return !(await loadImporters()).some((importer) => importer.syntax === 'text' && importer.recognises(text));
}

/** A page cannot refer to a file on disk, so whatever the effect uses is embedded. */
function asCompanion(file: File): Companion {
  return {
    path: file.name,
    bytes: async () => new Uint8Array(await file.arrayBuffer()),
    url: () => readAsDataUrl(file),
    imageSize: () => createImageBitmap(file),
  };
}
