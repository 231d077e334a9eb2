/** Pixels, row by row from the top left: r, g, b and a, in sRGB with straight alpha. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/** Takes frames one at a time, so that a long animation is never all in memory. */
export interface PictureWriter {
  add(picture: Picture, frame: number): Promise<void>;
  end(): Promise<void>;
}
