import { checkEffect } from '../../index.js';
import { readAsDataUrl } from '../files/browser.js';
import { openDefinition, openOwnFile } from '../files/effect-file.js';
import { plugins } from '../model/document.js';
import { notify } from '../model/notices.js';

const SOURCES = { pixi: 'Pixi', roblox: 'Roblox', rbxmx: 'Roblox' };
const NO_IMAGE =
  "Sizes are a guess, since they depend on the texture's. Open or drop its image together with the config.";

/** A Motes file opens as it was written, even with faults, which can be mended here. Any other is converted. */
export async function openEffectText(text: string, name: string, images: readonly File[]): Promise<void> {
  const isXml = text.trimStart().startsWith('<');
  if (checkEffect(text, { modules: plugins.value }).effect || (!isXml && /"\s*emitters\s*"\s*:/i.test(text)))
    return openOwnFile(text, name);
  const { importEffect } = await import('../../import/index.js');
  const { effect, warnings, format } = importEffect(text, await texturesFrom(images));
  openDefinition(effect, name.replace(/(\.\w+)?$/, '.motes.json'));
  const title = `Imported ${name} from ${SOURCES[format as keyof typeof SOURCES]}`;
  if (warnings.length === 0) notify('success', title);
  else
    notify(
      'warning',
      `${title}, with ${warnings.length} ${warnings.length === 1 ? 'warning' : 'warnings'}`,
      warnings.map(({ path, message }) => (path === 'options.textureSize' ? NO_IMAGE : message)),
    );
}

/** A Pixi config holds no pictures, and its sizes are multiples of theirs, so those that come with it are embedded. */
async function texturesFrom(images: readonly File[]) {
  if (images.length === 0) return {};
  const { width } = await createImageBitmap(images[0]);
  return { textureSize: width, textures: await Promise.all(images.map(readAsDataUrl)) };
}
