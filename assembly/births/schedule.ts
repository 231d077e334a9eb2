// The emission clock: turns rates, distance and bursts into tickets, in the order of their moments.

import { Emitter, Steered } from '../abi/emitter';
import { tick } from '../abi/mailboxes';
import { Burst, Program } from '../abi/program';
import { tempAddress } from '../abi/scratch';
import { displacement } from '../motion/placement';
import { sampleCurve } from '../simd/curves';
import { splat, sub, VECTOR } from '../simd/lanes';
import { GOLDEN, hash, toUnit } from '../simd/random';
import { firstLane, norm } from '../simd/vector';
import { dropBirths, issueStream, issueTogether, noteScale, room, skipBirths, thin } from './tickets';

/** Moments closer than this are equal. */
const INSTANT: f64 = 1e-9;

/** Loop ends and bursts that one step visits, beyond one per particle of capacity. */
const SPARE_VISITS: i32 = 32768;

/** What happens to the births in a stretch of time. */
enum Fate {
  born,
  skipped,
  dropped,
  /** Only counted, as if every burst fired. */
  foreseen,
}

/** @inline */
export function isScheduled(emitter: Emitter): bool {
  return emitter.emitting && emitter.loopTime < emitter.program.lastBirth;
}

/** Most steps of most small emitters only owe a little more, and that is settled here. @inline */
export function schedule(emitter: Emitter): void {
  const program = emitter.program;
  const from = emitter.loopTime;
  const reach = from + emitter.dt;
  const isSteady = program.rateCount === 1 && !program.bursts && program.rateOverDistance === 0;
  const isWithinLoop = from >= 0 && from < reach && reach < program.duration - tolerance(program.duration);
  if (isSteady && isWithinLoop && emitter.dt <= emitter.horizon && reach <= load<f64>(program.rates)) {
    const rate = load<f64>(program.rates, 8) * rateScale(emitter);
    const slack = rate < 1e6 ? rate * INSTANT : min(rate * INSTANT, 1e-3);
    const total = emitter.owed + rate * (reach - from);
    emitter.loopTime = reach;
    if (total + slack < 1) {
      emitter.owed = total;
      return;
    }
    emitter.owed = earn(emitter, emitter.owed, rate, reach - from, reach, reach, Fate.born, 1, slack);
  } else {
    scheduleInFull(emitter);
  }
  if (emitter.count > emitter.firstBorn) {
    noteScale(emitter, emitter.end.scale);
    if (emitter.moving) noteScale(emitter, emitter.start.scale);
  }
}

function scheduleInFull(emitter: Emitter): void {
  const program = emitter.program;
  const distanceRate = emitter.moving
    ? (program.rateOverDistance * firstLane(norm(displacement(emitter)))) / emitter.dt
    : 0;
  const pace = distanceRate < 1e30 ? distanceRate : 0;
  let left = emitter.dt;
  if (left > emitter.horizon) {
    advance(emitter, left - emitter.horizon, pace, Fate.skipped);
    left = emitter.horizon;
  }
  if (left > program.duration && program.loops && program.rateCount === 1 && !program.bursts) {
    // A steady stream over several loops: make sure that the room goes to the last of them.
    const fits = (room(emitter) + 1) / ((load<f64>(program.rates, 8) + pace) * rateScale(emitter));
    if (left > fits) {
      advance(emitter, left - fits, pace, Fate.dropped);
      left = fits;
    }
  }
  advance(emitter, left, pace, Fate.born);
}

/** About how many births the next `seconds` hold. It runs the clock, and puts it back. */
export function foreseeBirths(emitter: Emitter, seconds: f64): i32 {
  if (!isScheduled(emitter) || !(seconds > 0)) return 0;
  const position = emitter.program.position;
  const distance = firstLane(norm(sub(emitter.target.point(position), emitter.end.point(position))));
  const distanceRate = (emitter.program.rateOverDistance * distance) / tick().stepsLeft / seconds;
  const loopTime = emitter.loopTime;
  const loopNumber = emitter.loopNumber;
  const owed = emitter.owed;
  const owedByDistance = emitter.owedByDistance;
  const nextId = emitter.nextId;
  const nextDraw = emitter.nextDraw;
  const pluginDraws = emitter.pluginDraws;
  advance(emitter, seconds, distanceRate < 1e30 ? distanceRate : 0, Fate.foreseen);
  const births = min(emitter.nextId - nextId, <u32>emitter.capacity);
  emitter.loopTime = loopTime;
  emitter.loopNumber = loopNumber;
  emitter.owed = owed;
  emitter.owedByDistance = owedByDistance;
  emitter.nextId = nextId;
  emitter.nextDraw = nextDraw;
  emitter.pluginDraws = pluginDraws;
  return births;
}

/** Moves the loop clock on. When births are to be `born`, `seconds` reaches to the end of the step. */
function advance(emitter: Emitter, seconds: f64, pace: f64, fate: Fate): void {
  const program = emitter.program;
  const duration = program.duration;
  let outcome = fate;
  let left = seconds;
  let visits = emitter.capacity + SPARE_VISITS;
  while (true) {
    const reach = emitter.loopTime + left;
    const from = max<f64>(emitter.loopTime, 0);
    const completes = reach >= duration - tolerance(duration);
    const to = completes ? duration : reach;
    if (from < to) {
      if (outcome === Fate.born) visits = bear(emitter, from, to, reach, pace, visits);
      else pass(emitter, from, to, pace, outcome, 1);
    }
    if (!completes || !program.loops) {
      emitter.loopTime = completes ? max(reach, duration) : reach;
      return;
    }
    // May be a hair below zero, which then counts as a delay: the loop's phase never drifts.
    left = reach - duration;
    beginLoop(emitter, 1);
    // A stretch of a rate curve costs far less than a burst does.
    visits -= 1 + (program.rateCount >> 4);
    if (outcome === Fate.born && (visits <= 0 || room(emitter) === 0)) outcome = Fate.dropped;
    if (outcome !== Fate.born && left > duration) {
      const loops = floor(left / duration);
      pass(emitter, 0, duration, pace, outcome, loops);
      beginLoop(emitter, loops);
      left = min(max<f64>(left - loops * duration, 0), duration);
    }
  }
}

function beginLoop(emitter: Emitter, loops: f64): void {
  emitter.loopTime = 0;
  emitter.loopNumber += loops;
  if (emitter.program.resetsSeed) {
    emitter.nextDraw = 0;
    emitter.pluginDraws = 0;
  }
}

/** Issues the births between two times in one loop. The step ends at loop time `reach`. */
function bear(emitter: Emitter, from: f64, to: f64, reach: f64, pace: f64, allowance: i32): i32 {
  const program = emitter.program;
  let visits = allowance;
  let flowed = from;
  let fired = from;
  while (program.bursts) {
    const moment = nextBurst(program, fired, to);
    if (moment === Infinity) break;
    const at = max(moment, flowed);
    flow(emitter, flowed, at, reach, pace, Fate.born, 1);
    flowed = at;
    if (--visits <= 0 || room(emitter) === 0) {
      passBursts(emitter, fired, to, Fate.dropped, 1);
      break;
    }
    const past = min(moment + 2 * tolerance(moment), to);
    fire(emitter, fired, past, at, reach - at);
    fired = past;
  }
  flow(emitter, flowed, to, reach, pace, Fate.born, 1);
  return visits;
}

/** Numbers the births between two times in a loop, `times` over, without visiting each. */
function pass(emitter: Emitter, from: f64, to: f64, pace: f64, fate: Fate, times: f64): void {
  flow(emitter, from, to, to, pace, fate, times);
  passBursts(emitter, from, to, fate, times);
}

function discard(emitter: Emitter, count: f64, fate: Fate): void {
  if (fate === Fate.dropped) dropBirths(emitter, count);
  else skipBirths(emitter, count);
}

/** The births by rate and by distance in (from, to]. */
function flow(emitter: Emitter, from: f64, to: f64, reach: f64, pace: f64, fate: Fate, times: f64): void {
  const program = emitter.program;
  const last = program.rates + ((<usize>program.rateCount) << 4);
  const scale = rateScale(emitter);
  let time = from;
  for (let stretch = stretchAt(program, from); stretch < last && time < to; stretch += 16) {
    const end = min(load<f64>(stretch), to);
    const rate = load<f64>(stretch, 8) * scale;
    emitter.owed = earn(emitter, emitter.owed, rate, end - time, end, reach, fate, times, min(rate * INSTANT, 1e-3));
    time = end;
  }
  if (pace > 0) {
    // Distances are float32, so a birth counts as reached a little early.
    emitter.owedByDistance = earn(
      emitter,
      emitter.owedByDistance,
      pace * scale,
      to - from,
      to,
      reach,
      fate,
      times,
      1e-3,
    );
  }
}

/** Pays out the whole births earned by `end`, and returns the fraction still owed. */
function earn(
  emitter: Emitter,
  owed: f64,
  rate: f64,
  seconds: f64,
  end: f64,
  reach: f64,
  fate: Fate,
  times: f64,
  slack: f64,
): f64 {
  const total = owed + rate * seconds * times;
  const count = floor(total + slack);
  if (count < 1 || rate === 0) return total;
  if (fate === Fate.born) {
    const lastMoment = end - min(max<f64>(total - count, 0) / rate, seconds);
    const allowed = thin(emitter, count);
    if (allowed > 0) issueStream(emitter, allowed, lastMoment, reach - lastMoment, count / allowed / rate);
  } else {
    discard(emitter, count, fate);
  }
  return total - count;
}

/** @inline */
function rateScale(emitter: Emitter): f64 {
  return emitter.steered & Steered.rate ? emitter.rateScale : 1;
}

/**
 * The births of `cycles` firings from this loop's `cycle`. It rounds the running total over all loops, so that small
 * counts follow the scale on average. No firing exceeds its scaled count rounded up, which capacities allow for.
 */
function scaledCount(emitter: Emitter, burst: Burst, count: f64, cycle: f64, cycles: f64): f64 {
  if (!(emitter.steered & Steered.rate)) return count * cycles;
  const each = count * emitter.rateScale;
  const whole = floor(each);
  const part = each - whole;
  const before = emitter.loopNumber * burst.cycles + cycle;
  return whole * cycles + min(floor(part * (before + cycles) + 0.5) - floor(part * before + 0.5), cycles);
}

/** The first stretch of the rate that ends after `time`. */
function stretchAt(program: Program, time: f64): usize {
  let low = 0;
  for (let high = program.rateCount - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (load<f64>(program.rates + ((<usize>middle) << 4)) > time) high = middle;
    else low = middle + 1;
  }
  return program.rates + ((<usize>low) << 4);
}

/** A nanosecond, or more where a float64 cannot tell one apart. @inline */
function tolerance(time: f64): f64 {
  return INSTANT + time * 1e-15;
}

/** How many of a burst's cycles come before `time`. */
function cyclesBefore(burst: Burst, time: f64): f64 {
  return min(max<f64>(ceil((time - tolerance(time) - burst.time) / burst.interval), 0), burst.cycles);
}

function nextBurst(program: Program, from: f64, to: f64): f64 {
  let moment = Infinity;
  let burst = program.bursts;
  while (burst) {
    const cycle = cyclesBefore(burst, from);
    if (cycle < cyclesBefore(burst, to)) moment = min(moment, burst.time + cycle * burst.interval);
    burst = burst.next;
  }
  return moment;
}

function fire(emitter: Emitter, from: f64, to: f64, moment: f64, span: f64): void {
  const loop = emitter.program.resetsSeed ? 0 : <u32>(<u64>emitter.loopNumber);
  let key = emitter.seed + loop * GOLDEN;
  let burst = emitter.program.bursts;
  while (burst) {
    key = i32x4.extract_lane(hash(i32x4.splat(key + GOLDEN)), 0);
    const cycle = cyclesBefore(burst, from);
    const cycles = cyclesBefore(burst, to) - cycle;
    const bits = hash(i32x4.splat(key ^ <u32>(<u64>cycle)));
    if (cycles > 0 && firstLane(toUnit(bits)) < burst.probability) {
      const count = countOf(emitter, burst, moment, firstLane(toUnit(hash(bits))));
      issueTogether(emitter, thin(emitter, scaledCount(emitter, burst, count, cycle, cycles)), moment, span);
    }
    burst = burst.next;
  }
}

/** Each whole number of a range is as likely as another, both ends included. */
function countOf(emitter: Emitter, burst: Burst, moment: f64, share: f32): f64 {
  const range = burst.range;
  if (!range) return burst.count;
  const phase = tempAddress(0);
  v128.store(phase, splat(<f32>(moment / emitter.program.duration)));
  const high = range.high;
  const first = nearest(load<f32>(sampleCurve(tempAddress(1), range.low, phase, VECTOR)));
  const last = high ? nearest(load<f32>(sampleCurve(phase, high, phase, VECTOR))) : first;
  return min(floor(<f64>min(first, last) + (<f64>abs(last - first) + 1) * share), burst.count);
}

function passBursts(emitter: Emitter, from: f64, to: f64, fate: Fate, times: f64): void {
  let burst = emitter.program.bursts;
  while (burst) {
    const cycle = cyclesBefore(burst, from);
    const cycles = (cyclesBefore(burst, to) - cycle) * times;
    if (fate !== Fate.foreseen) {
      const count = countOf(emitter, burst, burst.time, 0.5);
      discard(emitter, scaledCount(emitter, burst, count, cycle, nearest(cycles * burst.probability)), fate);
    } else if (burst.range) {
      // A lesser count may round up in a cycle where the greatest rounds down.
      skipBirths(emitter, ceil(burst.count * rateScale(emitter)) * cycles);
    } else {
      skipBirths(emitter, scaledCount(emitter, burst, burst.count, cycle, cycles));
    }
    burst = burst.next;
  }
}
