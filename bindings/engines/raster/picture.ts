/** Pixels, row by row from the top left: r, g, b and a, in sRGB with straight alpha. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}
