import { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { TextureLoader } from '../../render/textures.js';

export function textureLoaderOf(scene: Scene): TextureLoader<BaseTexture> {
  return {
    description: 'a Babylon.js texture',
    isTexture: (value) => value instanceof BaseTexture,

    load(url, fail) {
      // Later, since Babylon.js may report the failure from inside the constructor.
      const onError = (message?: string, cause?: unknown) => queueMicrotask(() => fail(cause ?? message));
      // Without a buffer, a data URL that is not base 64 would be taken for a mere name.
      const texture = new Texture(url, scene, { onError, buffer: url.startsWith('data:') ? url : undefined });
      texture.wrapU = texture.wrapV = Texture.CLAMP_ADDRESSMODE;
      if (url === '') onError('The name is empty.');
      return texture;
    },

    free: (texture) => texture.dispose(),

    fromPixels: (pixels, size) =>
      RawTexture.CreateRGBATexture(pixels, size, size, scene, true, true, Texture.TRILINEAR_SAMPLINGMODE),
  };
}
