import { Assets, Texture } from 'pixi.js';
import type { TextureLoader } from '../../render/textures.js';
import { BufferImageSource, ImageSource } from './release.js';

export const textureLoader: TextureLoader<Texture> = {
  description: 'a PixiJS Texture',
  isTexture: (value) => value instanceof Texture,
  drawsDisc: true,
  canReuse: (texture) => !texture.destroyed,

  find(name) {
    const cached: unknown = Assets.cache.has(name) ? Assets.cache.get(name) : undefined;
    if (cached instanceof Texture) return cached;
    return Assets.resolver.hasKey(name) ? Assets.load(name) : undefined;
  },

  /** Not through `Assets`, which would share the texture with the rest of the game, and needs a file extension. */
  async load(url) {
    const image = new Image();
    image.crossOrigin = 'anonymous';
    image.src = url;
    await image.decode();
    const source = new ImageSource({ resource: await createImageBitmap(image), autoGenerateMipmaps: true });
    return new Texture({ source, label: url });
  },

  fromPixels(resource, size) {
    const settings = { format: 'rgba8unorm', alphaMode: 'no-premultiply-alpha', autoGenerateMipmaps: true } as const;
    return new Texture({ source: new BufferImageSource({ resource, width: size, height: size, ...settings }) });
  },

  free(texture) {
    const { resource } = texture.source;
    texture.destroy(true);
    if (resource instanceof ImageBitmap) resource.close();
  },
};
