/** `[x, y, z]`, or `[x, y]` with z = 0. */
export type Vector = readonly number[];

/** A vector with all three numbers. */
export type Vector3 = readonly [x: number, y: number, z: number];

/** sRGB with straight alpha: `"#rgb"`, `"#rgba"`, `"#rrggbb"`, `"#rrggbbaa"`, or `[r, g, b, a?]` from 0 to 1. */
export type Color = string | readonly number[];

/** Red, green, blue and alpha, from 0 to 1. */
export type Rgba = [red: number, green: number, blue: number, alpha: number];

/** How to get from one key to the next. `"smooth"` never overshoots its keys, and is level at its ends and peaks. */
export type Interpolation = 'linear' | 'smooth' | 'step';

/** `[t, value]` pairs in order of t, from 0 to 1. The end values hold, and two keys at one t make a jump. */
export type Keys<T> = readonly (readonly [t: number, value: T])[];

/** Keys alone, joined by straight lines, or keys and how to join them. */
export type Keyed<T> = Keys<T> | { readonly keys: Keys<T>; readonly interpolation?: Interpolation };

/**
 * A number that changes as t goes from 0 to 1: `[t, value]` pairs in order, whose end values hold. Two keys at one t
 * make a jump.
 *
 * The simulation's value is within 0.5% of the curve's range, at some t within 1/255. {@link sampleCurve} gives the
 * exact one.
 */
export type Curve = Keyed<number>;

/** A colour that changes as t goes from 0 to 1. Channels are blended as they are written, each by itself. */
export type Gradient = Keyed<Color>;

/** A number, a curve, or a uniform choice between two of either, made once for each particle. */
export type Value = number | Curve | { readonly min: number | Curve; readonly max: number | Curve };

/** Stands for one of the effect's `params`. With a `curve`, t runs from the parameter's min to its max. */
export interface Binding {
  /** The parameter's name. */
  readonly param: string;
  /** Maps a number parameter to the field's value. */
  readonly curve?: number | Curve;
}

/** A setting that a parameter can stand for, as a whole or as either end of a range. */
export type Bindable<T> =
  | T
  | Binding
  | (T extends { readonly min: infer End } ? { readonly min: End | Binding; readonly max: End | Binding } : never);

/** One colour, a random blend of two, or a gradient sampled at random. */
export type StartColor = Color | { readonly min: Color; readonly max: Color } | { readonly gradient: Gradient };
