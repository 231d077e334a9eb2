import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { PNG } from 'pngjs';
import { trailOf } from '../../core/definition/strips.js';
import { type Sprites, Texture } from '../../engines/raster/texture.js';
import { type Emitter, MotesError } from '../../index.js';
import { sheetOf, trailSheetOf } from '../../render/sheet.js';
import { BUILT_IN_SPRITES, builtInSprite, namesBuiltIn } from '../../render/sprites/built-in.js';
import { supportChecker } from '../../render/support.js';
import { fileError } from '../files/errors.js';

const MOST_TEXELS = 8192 * 4096;
const URL_SCHEME = /^[a-z]{2,}:/i;

/** Loads built-in sprites, PNG files from `folder`, and PNG data URLs. Nothing is fetched. Any other texture gets a warning. */
export async function loadSprites(
  emitters: readonly Emitter[],
  folder: string,
  onWarning: (warning: MotesError) => void,
): Promise<Sprites[]> {
  const [plain, gray] = [0, 1].map(() => new Map<string, Texture | undefined>([['', undefined]]));
  const sprites: Sprites[] = [];
  emitters.forEach(supportChecker('motes render', onWarning));
  for (const [index, { settings }] of emitters.entries()) {
    const names = [settings.render.texture ?? []].flat();
    const trail = trailOf(settings);
    const loaded = settings.render.alphaFrom === 'gray' ? gray : plain;
    for (const [place, name] of [...names, trail?.texture ?? ''].entries()) {
      if (loaded.has(name)) continue;
      const texture = await loadTexture(name, folder, loaded === gray).catch((error) => {
        const { reason } = fileError('read', name.length > 60 ? `${name.slice(0, 60)}…` : name, error);
        const path =
          trail && place === names.length
            ? `emitters[${index}].modules[${settings.modules.indexOf(trail)}].texture`
            : `emitters[${index}].render.texture${names.length > 1 ? `[${place}]` : ''}`;
        onWarning(new MotesError('read-failed', `${reason} A soft disc is drawn instead.`, { path }));
        return undefined;
      });
      loaded.set(name, texture);
    }
    sprites.push({
      textures: names.map((name) => loaded.get(name)),
      ...sheetOf(settings),
      trail: { textures: [loaded.get(trail?.texture ?? '')], ...trailSheetOf(settings) },
    });
  }
  return sprites;
}

export function textureFiles(emitters: readonly Emitter[], folder: string): string[] {
  const names = emitters.flatMap(({ settings }) =>
    [settings.render.texture ?? [], trailOf(settings)?.texture || []].flat(),
  );
  return names.filter((name) => !URL_SCHEME.test(name)).map((name) => resolve(folder, name));
}

async function loadTexture(name: string, folder: string, isGrayAlpha: boolean): Promise<Texture> {
  if (BUILT_IN_SPRITES.includes(name)) return new Texture(builtInSprite(name), isGrayAlpha);
  if (namesBuiltIn(name)) throw new Error(`it is not one of ${BUILT_IN_SPRITES.join(', ')}`);
  const bytes = await readBytes(name, folder);
  if (bytes.length < 24 || bytes.toString('latin1', 1, 4) !== 'PNG') throw new Error('it is not a PNG');
  if (bytes.readUInt32BE(16) * bytes.readUInt32BE(20) > MOST_TEXELS) throw new Error('it is over 8192×4096 pixels');
  return new Texture(PNG.sync.read(bytes), isGrayAlpha);
}

async function readBytes(name: string, folder: string): Promise<Buffer> {
  if (/^data:[^,]*;base64,/.test(name)) return Buffer.from(name.slice(name.indexOf(',') + 1), 'base64');
  if (URL_SCHEME.test(name)) throw new Error('only files and data URLs are read');
  const file = resolve(folder, name);
  if (!(await stat(file)).isFile()) throw new Error('it is not a file');
  return readFile(file);
}
