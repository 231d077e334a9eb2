// An instance's attributes, which a model holds as one binary string.
import { isObject } from '../../core/checks/json.js';
import { Source } from '../toolkit/source.js';

/** By type number, for those that an effect has no use for. */
const FIXED_BYTES: Readonly<Record<number, number>> = { 9: 8, 10: 16, 14: 4, 15: 12, 16: 8, 17: 12, 27: 8, 28: 16 };

/** From `Attributes`, as JSON has them, or from a model's `AttributesSerialize`. */
export function readAttributes(properties: Source): Source {
  const [plain, packed] = [properties.get('Attributes'), properties.get('AttributesSerialize')];
  const values: Record<string, unknown> = Object.create(null);
  plain.settle();
  if (plain.isGiven && !isObject(plain.value)) plain.refuse('an object');
  // Rojo wraps each value in the name of its type.
  for (const [name, value] of Object.entries(plain.value ?? {}))
    values[name] = isObject(value) && Object.keys(value).length === 1 ? Object.values(value)[0] : value;
  const text = packed.text('');
  try {
    if (text)
      for (const [name, value] of unpack(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))))
        values[name] = value;
  } catch {
    packed.drop('this is damaged, or holds a type that Motes does not know, so some attributes are left out.');
  }
  return new Source(values, plain.path, properties.warnings, true);
}

function* unpack(bytes: Uint8Array): Generator<[name: string, value: unknown]> {
  const view = new DataView(bytes.buffer);
  let at = 0;
  function take(count: number): number {
    at += count;
    if (at > bytes.length) throw new RangeError('cut short');
    return at - count;
  }
  const word = () => view.getUint32(take(4), true);
  const text = () => new TextDecoder().decode(bytes.subarray(take(word()), at));

  function value(type: number): unknown {
    if (type === 2) return text();
    if (type === 3) return bytes[take(1)] !== 0;
    if (type === 4) return view.getInt32(take(4), true);
    if (type === 5) return Number(view.getFloat32(take(4), true).toPrecision(7));
    if (type === 6) return view.getFloat64(take(8), true);
    if (type in FIXED_BYTES) take(FIXED_BYTES[type]);
    // A CFrame has its matrix unless that is a standard one.
    else if (type === 20) take(bytes[take(13) + 12] === 0 ? 36 : 0);
    // An enum's name and number.
    else if (type === 21) take(word() + 4);
    // The keypoints of numbers and of colours.
    else if (type === 23 || type === 25) take(word() * (type === 23 ? 12 : 20));
    // A font's weight, style and two names.
    else if (type === 33) for (const before of [3, 0]) take(take(before) && word());
    else throw new RangeError('unknown type');
    return {};
  }

  for (let left = word(); left > 0; left--) yield [text(), value(bytes[take(1)])];
}
