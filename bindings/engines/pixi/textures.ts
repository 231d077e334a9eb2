import { Assets, ImageSource, Texture } from 'pixi.js';
import type { TextureLoader } from '../../render/textures.js';

/** It makes no stand-in for a failure, since the shaders draw the disc themselves. */
export const textureLoader: TextureLoader<Texture> = {
  description: 'a PixiJS Texture',
  isTexture: (value) => value instanceof Texture,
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

  free(texture) {
    const bitmap: ImageBitmap | undefined = texture.source.resource;
    texture.destroy(true);
    bitmap?.close();
  },
};
