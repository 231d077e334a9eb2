import type { ViewOptions } from '../../render/arguments.js';
import { type TextureSlot, Textures } from '../../render/textures.js';

/**
 * An image, canvas, bitmap or `ImageData`, which is uploaded once. Or a texture of the same context, with
 * premultiplied alpha and its top row first.
 */
export type TextureSource =
  HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap | ImageData | WebGLTexture;

type Picture = ImageBitmap;

/** A context's textures. Their sources are kept, so that a restored context fetches nothing. */
export class GlTextures {
  readonly named: Textures<TextureSource>;
  readonly #gl: WebGL2RenderingContext;
  readonly #uploaded = new Map<TextureSource, WebGLTexture>();

  constructor(gl: WebGL2RenderingContext, options: ViewOptions<TextureSource>, onLoad?: () => void) {
    this.#gl = gl;
    this.named = new Textures<TextureSource>(
      {
        description: 'an image, a canvas, an ImageBitmap, ImageData or a WebGLTexture',
        isTexture: (value): value is TextureSource =>
          /^\[object (HTML(Image|Canvas)Element|OffscreenCanvas|Image(Bitmap|Data)|WebGLTexture)]$/.test(
            Object.prototype.toString.call(value),
          ),
        load: (url) => loadImage(url).finally(onLoad),
        free: (source) => this.#free(source),
        fromPixels: (pixels, size) => new ImageData(new Uint8ClampedArray(pixels), size, size),
        canReuse: () => true,
      },
      options,
    );
  }

  /** Binds it to the active unit. False while its image is still on the way. */
  bind({ texture: source }: TextureSlot<TextureSource>): boolean {
    if (!source) return false;
    const texture = source instanceof WebGLTexture ? source : (this.#uploaded.get(source) ?? this.#upload(source));
    if (texture) this.#gl.bindTexture(this.#gl.TEXTURE_2D, texture);
    return texture !== undefined;
  }

  /** Frees what was uploaded. It is uploaded again when next bound. */
  unload(): void {
    for (const source of this.#uploaded.keys()) this.#free(source);
  }

  #free(source: TextureSource): void {
    this.#gl.deleteTexture(this.#uploaded.get(source) ?? null);
    this.#uploaded.delete(source);
  }

  #upload(source: TextureSource): WebGLTexture | undefined {
    const { complete = true, naturalWidth = 1, width } = source as HTMLImageElement;
    if (!complete || naturalWidth === 0 || width === 0) return undefined;
    const gl = this.#gl;
    const wanted = [
      [gl.UNPACK_FLIP_Y_WEBGL, 0],
      [gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 1],
      [gl.UNPACK_SKIP_PIXELS, 0],
      [gl.UNPACK_SKIP_ROWS, 0],
    ];
    const found = wanted.map(([name]) => [name, gl.getParameter(name)]);
    const unpackBuffer = gl.getParameter(gl.PIXEL_UNPACK_BUFFER_BINDING);
    const texture = gl.createTexture();
    this.#uploaded.set(source, texture);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    try {
      gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
      for (const [name, value] of wanted) gl.pixelStorei(name, value);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source as Picture);
    } finally {
      for (const [name, value] of found) gl.pixelStorei(name, value);
      gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, unpackBuffer);
    }
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
  }
}

/** A texture's height over its width, where that can be told. */
export function aspectOf({ texture }: TextureSlot<TextureSource>): number {
  const picture = texture as Picture | undefined;
  return picture?.width ? picture.height / picture.width : 1;
}

async function loadImage(url: string): Promise<TextureSource> {
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src: url });
  await image.decode();
  return image;
}
