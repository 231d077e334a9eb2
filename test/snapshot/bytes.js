// A reader and writer of snapshots that follow docs/snapshot-format.md, and share nothing with the package.
import xxhash from 'xxhashjs';

export function seal(bytes) {
  const buffer = Buffer.from(bytes);
  buffer.writeUInt32LE(xxhash.h32(buffer.subarray(16), 0).toNumber(), 12);
  return new Uint8Array(buffer);
}

/** Each array comes back as the bytes of its words. */
export function unpack(bytes) {
  const buffer = Buffer.from(bytes);
  const length = buffer.readUInt32LE(16);
  const header = JSON.parse(buffer.toString('utf8', 20, 20 + length));
  let at = 20 + 4 * Math.ceil(length / 4);
  const take = () => {
    const start = at + 4;
    at = start + 4 * buffer.readUInt32LE(at);
    return buffer.subarray(start, at);
  };
  const arrays = header.effects
    .flatMap(({ emitters }) => emitters)
    .flatMap(({ custom, optional = [] }) => {
      const added = optional.flatMap(({ name, width }) => new Array(width).fill(name));
      return ['pose', ...header.attributes, ...custom, ...added].map(take);
    });
  return { header, arrays };
}

export function pack({ header, arrays }, version = 1) {
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer);
  const padded = (parts, unit) => Buffer.concat(parts, unit * Math.ceil(Buffer.concat(parts).length / unit));
  const text = Buffer.from(typeof header === 'string' ? header : JSON.stringify(header));
  const start = [Buffer.from('MOTESNAP'), word(version), word(0), word(text.length), padded([text], 4)];
  return seal(padded([...start, ...arrays.flatMap((array) => [word(array.length / 4), array])], 16));
}
