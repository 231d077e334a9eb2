import { keysOf } from '../../core/checks/curves.js';
import { MAX_BURSTS } from '../../core/checks/limits.js';
import { type BurstDefinition, type Curve, type EmitterDefinition, sampleCurve, type Value } from '../../index.js';
import { curveOf } from '../toolkit/keys.js';
import { round } from '../toolkit/numbers.js';
import { FRAME, framesUntil, inWholeFrames, MARGIN } from '../toolkit/stepping.js';
import { burstsOf, FEW, framesOf, isSlight, periodOf, repeats, steadied, UNEVEN } from '../toolkit/streams.js';
import { asLifetime, isCurved, isRange, meanOf, traced } from '../toolkit/values.js';
import { type Run, run } from './clock.js';
import { readEmission } from './emission.js';
import { evenStream, type Timing } from './even-stream.js';
import { readExactCurve, readValue } from './generators.js';
import { type Release, upTo } from './release.js';
import type { Node } from './scene.js';

export interface Schedule {
  readonly timing: EmitterDefinition & { readonly lifetime: Value };
  /** By how long its particles are younger than the originals, on average. */
  readonly youth: number;
  /** Takes a starting value from the file's loop to this one. */
  readonly retimed: (value: Value) => Value;
}

export function schedule(node: Node & { readonly release: Release }): Schedule {
  const { ps } = node;
  const life = asLifetime(readValue(ps.get('startLife')));
  const { timing, times, rateOverDistance } = readTiming(node);
  const finished = (settled: Timing | undefined, lifetime: Value, youth = 0, isPast = false): Schedule => {
    const retimed = (value: Value) => (settled && isPast ? overrun(value, timing.duration, settled.duration) : value);
    return {
      timing: { ...settled, rateOverDistance: settled && rateOverDistance, lifetime: asLifetime(retimed(lifetime)) },
      youth,
      retimed,
    };
  };
  const exactLife = inWholeFrames(life, FRAME);
  if (ps.get('onlyUsedByOther').boolean(false)) return finished(undefined, exactLife);

  const { duration, loop, rate, prewarm } = timing;
  const meanRate = meanOf(rate);
  const steady = typeof rate === 'number' ? rate : meanRate;
  const rateAt = readExactCurve(ps.get('emissionOverTime')) ?? (() => steady);
  const frames = run({ duration, loop, rateAt, times, paysLast: !upTo(node, '0.7') });
  const followsLoop = ['startLife', 'startSpeed', 'startSize', 'startRotation', 'shape'].some((key) =>
    /PiecewiseBezier|"mode":[12]/.test(JSON.stringify(ps.get(key).value) ?? ''),
  );
  const exact = () => frameByFrame(timing, frames, followsLoop);
  const [lap] = frames.laps;
  const burstsRecur =
    !lap || times.length === 0 || (Math.abs(lap * FRAME - duration) < MARGIN && repeats(frames.firings, lap));
  const warnOfBursts = () => {
    if (!burstsRecur) ps.get('duration').approximate('in later loops, bursts can be a frame from where they were.');
  };
  const perFrame = meanRate * FRAME;
  if (perFrame <= 0) {
    const bursts = burstsRecur ? undefined : exact();
    if (!bursts) warnOfBursts();
    return finished(bursts ?? timing, exactLife);
  }

  const even = evenStream(timing, frames.stream, followsLoop);
  const span = Math.min(meanOf(life), loop ? Infinity : duration) / FRAME;
  const crowd = Math.max(FEW * span, Math.min(prewarm / FRAME, span));
  const isNear = isSlight(even.slip, perFrame, crowd);
  if (!isNear || !burstsRecur) {
    const bursts = exact();
    if (bursts) return finished(bursts, exactLife, 0, frames.overruns);
    if (!isNear) ps.get('emissionOverTime').approximate(UNEVEN);
    warnOfBursts();
  }
  // Born at any moment of a frame, a particle has to see as many frames as the original.
  const isYoung = even.youth > MARGIN && typeof life === 'number' && life > FRAME;
  return finished(even.timing, isYoung ? round((framesUntil(life, FRAME) - 1) * FRAME) : exactLife, even.youth);
}

/** A stream's last births come a frame past its `duration`, where a curve gives 0. They are half a frame before the `end`. */
function overrun(value: Value, duration: number, end: number): Value {
  if (!isCurved(value)) return value;
  const curve = value as Curve;
  const past = 1 - FRAME / end;
  const corners = [past, ...keysOf(curve).map(([t]) => (t * duration) / end)];
  return curveOf(traced((t) => [t > past ? 0 : sampleCurve(curve, (t * end) / duration)], corners));
}

/** The schedule as the file has it, and the time in the file of each burst that is kept. */
function readTiming(node: Node & { readonly release: Release }) {
  const { ps, delay } = node;
  const { duration, rate, rateOverDistance, bursts } = readEmission(ps);
  const loop = ps.get('looping').boolean(true);
  const prewarm = ps.get('prewarm').boolean(false) && loop ? round(Math.ceil(duration * 60) * FRAME) : 0;
  const playsAlone = !ps.get('onlyUsedByOther').boolean(false);
  const when = upTo(node, '0.11') ? 'in every frame' : 'for each copy of the effect';
  if (playsAlone && isRange(rate))
    ps.get('emissionOverTime').approximate(`three.quarks draws a rate ${when}, and Motes uses the mean.`);
  if (playsAlone && typeof rateOverDistance !== 'number')
    ps.get('emissionOverDistance').approximate('Motes uses its mean.');
  if (playsAlone && delay > 0 && prewarm > 0)
    ps.get('prewarm').drop('Motes cannot prewarm an emitter that starts late.');
  const kept = (playsAlone ? bursts : []).filter(({ source, time, count }) => {
    const isLate = time > duration + FRAME;
    if (isLate) source.drop('it comes after the end of the duration, where Motes fires no burst.');
    else if (loop && isRange(count) && !upTo(node, '0.11'))
      source.get('count').approximate('three.quarks draws the count once, and Motes draws it in each loop.');
    return !isLate;
  });
  const timing: Timing = {
    duration,
    loop,
    delay,
    prewarm: delay > 0 ? 0 : prewarm,
    rate: isRange(rate) ? meanOf(rate) : (rate as number | Curve),
    bursts: kept.map(({ time, count, probability }) => {
      // It waits for a frame to start.
      const start = time > 0 ? framesUntil(time, FRAME) * FRAME + MARGIN : 0;
      return {
        time: round(Math.min(start, Math.max(duration - MARGIN, 0))),
        count,
        probability: probability < 1 ? probability : undefined,
      };
    }),
  };
  return { timing, times: kept.map(({ time }) => time), rateOverDistance: meanOf(rateOverDistance) };
}

/**
 * Every birth as a burst at the start of its own frame. One loop may then stand for several of the original's, unless
 * starting values follow it.
 */
function frameByFrame(
  timing: Timing,
  { stream, firings, laps, isWhole, overruns }: Run,
  followsLoop: boolean,
): Timing | undefined {
  if (!isWhole) return undefined;
  // Nothing is earned before the first frame, so a stream repeats only from the second.
  const lead = timing.loop && firings.every(([fires]) => !fires) && stream.some(Boolean) ? 1 : 0;
  const tracks = [steadied(stream), ...firings].map((births) => births.slice(lead));
  const hasLaps = followsLoop || firings.length > 0 || isCurved(timing.rate);
  const length = timing.loop ? periodOf(tracks, hasLaps ? laps : framesOf(tracks[0]).slice(1)) : tracks[0].length;
  if (!length || (followsLoop && timing.loop && Math.abs(length * FRAME - timing.duration) > MARGIN)) return undefined;
  const [births, ...fired] = tracks.map((track) => track.slice(0, length));
  // A first frame with no stream would leave a gap in each later loop.
  if (timing.loop && lead === 0 && meanOf(timing.rate) * FRAME >= 1) births[length - 1] += tracks[0][length];
  const bursts: BurstDefinition[] = [
    ...burstsOf(births, FRAME),
    ...fired.flatMap((track, i) =>
      burstsOf(track, FRAME).map(({ time, ...cycles }) => ({ ...cycles, ...timing.bursts[i], time })),
    ),
  ];
  if (bursts.length > MAX_BURSTS) return undefined;
  const last = Math.max(...[births, ...fired].map((track) => framesOf(track).at(-1) ?? 0)) * FRAME;
  const start = timing.delay - timing.prewarm + lead * FRAME + MARGIN;
  return {
    loop: timing.loop,
    duration: round(timing.loop ? length * FRAME : Math.max(timing.duration, last + (overruns ? FRAME / 2 : MARGIN))),
    delay: round(Math.max(start, 0)),
    prewarm: round(Math.max(-start, 0)),
    rate: 0,
    bursts,
  };
}
