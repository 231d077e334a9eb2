import {
  DataTexture,
  TextureLoader as ImageLoader,
  LinearFilter,
  LinearMipmapLinearFilter,
  SRGBColorSpace,
  type Texture,
} from 'three';
import type { TextureLoader } from '../../render/textures.js';

export const textureLoader: TextureLoader<Texture> = {
  description: 'a three.js Texture',
  isTexture: (value): value is Texture => Boolean((value as Texture)?.isTexture),

  load(url, fail) {
    const texture = new ImageLoader().load(url, undefined, undefined, fail);
    texture.colorSpace = SRGBColorSpace;
    return texture;
  },

  free: (texture) => texture.dispose(),

  fromPixels(pixels, size) {
    const texture = new DataTexture(pixels, size, size);
    texture.flipY = true;
    texture.colorSpace = SRGBColorSpace;
    texture.generateMipmaps = true;
    texture.minFilter = LinearMipmapLinearFilter;
    texture.magFilter = LinearFilter;
    texture.needsUpdate = true;
    return texture;
  },
};
