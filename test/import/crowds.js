// Compares an imported effect with the library that it came from, by what crowds of their particles have in common.
import { ParticleWorld } from 'motes';
import { generator, mean, minus, norm } from '../modules/support.js';

/** Runs `work` with a seeded `Math.random`, which is what both libraries draw from. */
export function seeded(seed, work) {
  const { random } = Math;
  Math.random = generator(seed);
  try {
    return work();
  } finally {
    Math.random = random;
  }
}

/** For each time, what `look` sees after `step` has been called up to it. */
export function atTimes({ times, fps }, step, look) {
  let frame = 0;
  return times.map((time) => {
    for (; frame < Math.round(time * fps); frame++) step(1 / fps);
    return look();
  });
}

/** For each time and each emitter, the particles of all the copies: `{ position, size, color, frame, rotation }`. */
export function playMotes(definition, plan) {
  const world = new ParticleWorld({ seed: 7, onWarning() {} });
  const copies = Array.from({ length: plan.copies }, () => world.add(definition));
  const look = () => definition.emitters.map((_, index) => copies.flatMap(({ emitters }) => drawn(emitters[index])));
  const seen = atTimes(plan, (dt) => world.step(dt), look);
  world.dispose();
  return seen;
}

function drawn(emitter) {
  const { count, positionSize, color, scale, frame, rotation, orientation } = emitter.instances();
  return Array.from({ length: count }, (_, i) => ({
    position: [...positionSize.subarray(4 * i, 4 * i + 3)],
    size: [0, 1].map((axis) => positionSize[4 * i + 3] * (scale[3 * i + axis] ?? 1)),
    color: Array.from(color.subarray(4 * i, 4 * i + 4), (byte) => byte / 255),
    frame: Math.floor(frame[i] ?? 0),
    rotation: rotation[i],
    orientation: [...orientation.subarray(4 * i, 4 * i + 4)],
  }));
}

/** What a crowd is compared by. `differences` takes this in place of its particles, too. */
export function summary(particles) {
  if (!Array.isArray(particles)) return particles;
  if (particles.length === 0) return { length: 0 };
  const means = (read) => read(particles[0]).map((_, i) => mean(particles.map((particle) => read(particle)[i])));
  const centre = means(({ position }) => position);
  const spread = means(({ position }) => minus(position, centre).map((part) => part * part)).map(Math.sqrt);
  const [size, color] = [means(({ size }) => size.map(Math.abs)), means(({ color }) => color)];
  return { length: particles.length, centre, spread, size, color };
}

/**
 * The worst differences over all the times, as shares: of the original's largest count and size, of its reach at that
 * time, and of white. A time with under a fifth of the largest count is too few to compare by anything else.
 */
export function differences(originals, imports) {
  const most = Math.max(...originals.map(({ length }) => length), 1);
  const worst = { count: 0, centre: 0, spread: 0, size: 0, color: 0 };
  const note = (name, share) => (worst[name] = Math.max(worst[name], share));
  const pairs = originals.flatMap((original, i) => {
    note('count', Math.abs(original.length - imports[i].length) / most);
    return original.length >= most / 5 && imports[i].length > 0 ? [[summary(original), summary(imports[i])]] : [];
  });
  const largest = Math.max(...pairs.map(([{ size }]) => norm(size)), 1e-9);
  const start = pairs[0]?.[0].centre;
  for (const [theirs, ours] of pairs) {
    const reach = Math.max(norm(theirs.spread), norm(minus(theirs.centre, start)), 0.01 * largest);
    note('centre', norm(minus(theirs.centre, ours.centre)) / reach);
    note(
      'spread',
      norm(minus(theirs.spread, ours.spread)) / Math.max(norm(theirs.spread), 0.1 * reach, 0.01 * largest),
    );
    note('size', norm(minus(theirs.size, ours.size)) / largest);
    note('color', Math.max(...minus(theirs.color, ours.color).map(Math.abs)));
  }
  return worst;
}

/** The measures that differ by more than 5%, for each emitter that has any. */
export function mismatches(original, imported) {
  return original[0].flatMap((_, index) => {
    const column = (seen) => seen.map((emitters) => emitters[index]);
    const over = Object.entries(differences(column(original), column(imported))).filter(
      ([, share]) => !(share <= 0.05),
    );
    return over.map(([name, share]) => `emitter ${index}: ${name} differs by ${(100 * share).toFixed(1)}%`);
  });
}

export const everyFrame = (frames) => Array.from({ length: frames }, (_, frame) => (frame + 1) / 60);

/**
 * For one emitter with nothing left to chance: the frames in which its count, its mean distance from the origin or its
 * mean size is more than 5% from the original's in that frame. Under a fifth of the largest value counts as a fifth.
 */
export function frameMismatches(original, imported) {
  const measures = {
    count: (all) => all.length,
    distance: (all) => mean(all.map(({ position }) => norm(position))),
    size: (all) => mean(all.map(({ size }) => size[0])),
  };
  const few = Math.max(...original.map(([all]) => all.length)) / 5;
  return Object.entries(measures).flatMap(([name, measure]) => {
    const [theirs, ours] = [original, imported].map((seen) => seen.map(([all]) => (all.length > 0 ? measure(all) : 0)));
    const floor = Math.max(...theirs) / 5;
    return theirs.flatMap((value, frame) => {
      const counts = name === 'count' || original[frame][0].length >= few;
      const isOff = counts && Math.abs(ours[frame] - value) > 0.05 * Math.max(value, floor);
      return isOff ? [`frame ${frame + 1}: ${name} is ${ours[frame]}, and should be ${value}`] : [];
    });
  });
}
