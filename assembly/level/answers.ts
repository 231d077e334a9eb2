// biome-ignore-all lint/style/useConst: other files write to the namespace.
// What the level tells the step.
import { Answer, MOST_TRIGGERS, Outcome } from '../abi/batch';
import { poseAt } from './frames';
import { bodyAt } from './records';
import { batch, vec, Work } from './scratch';
import { sweepBody, walkBodies } from './sweep';
import { earliest, particle, Seeking, trace } from './trace';
import { Vec } from './vec';
import { bodyWalk } from './walk';

export namespace answers {
  export let count: i32 = 0;
}

export function answer(outcome: Outcome, position: Vec, velocity: Vec, seconds: f64): Answer {
  const row = batch().answer(answers.count++);
  row.outcome = <u8>outcome;
  row.index = particle.index;
  row.position = position.narrow;
  row.velocity = velocity.narrow;
  row.seconds = <f32>seconds;
  row.surface = 0;
  row.isAnchored = false;
  return row;
}

/** Tells of the triggers that the particle enters on its way to `end`, which it reaches at this share of its step. */
export function answerTriggers(end: Vec, endVelocity: Vec, share: f64): void {
  const start = vec(Work.start);
  const position = vec(Work.first);
  const velocity = vec(Work.second);
  const walk = bodyWalk();
  const first = answers.count;
  const closes = trace.closes;
  if (share < 1) trace.closes = trace.opens + (closes - trace.opens) * share;
  trace.seeking = Seeking.entries;
  walkBodies(start, end);
  for (let slot = walk.next(); slot >= 0; slot = walk.next()) {
    const body = bodyAt(slot);
    if (!body.isTrigger || !(body.layers & trace.layerMask)) continue;
    const entry = earliest();
    entry.share = 2;
    trace.startsInside = false;
    sweepBody(body, start, end);
    if (entry.share > 1 || trace.startsInside) continue;
    position.between(start, end, entry.share);
    velocity.between(vec(Work.startVelocity), endVelocity, entry.share);
    poseAt(body, trace.opens + (trace.closes - trace.opens) * entry.share).turn(entry.normal, 1);
    const row = answer(Outcome.entered, position, velocity, particle.span * (1 - share * entry.share));
    row.normal = entry.normal.narrow;
    row.collider = entry.collider;
    sortLast(first);
    answers.count = min(answers.count, first + MOST_TRIGGERS);
  }
  trace.seeking = Seeking.solids;
  trace.closes = closes;
}

/** By time and then by id, never in the order of the search. */
function sortLast(first: i32): void {
  for (let index = answers.count - 1; index > first; index--) {
    const later = batch().answer(index);
    const sooner = batch().answer(index - 1);
    if (later.seconds !== sooner.seconds ? later.seconds < sooner.seconds : later.collider >= sooner.collider) return;
    for (let at: usize = 0; at < offsetof<Answer>(); at += 16) {
      const kept = v128.load(changetype<usize>(later) + at);
      v128.store(changetype<usize>(later) + at, v128.load(changetype<usize>(sooner) + at));
      v128.store(changetype<usize>(sooner) + at, kept);
    }
  }
}
