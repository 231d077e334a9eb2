// How the phases ask for JavaScript.
import { Emitter } from './emitter';
import { Call, host, Lap } from './host';
import { EVENT_CAPACITY, GUEST, tick } from './mailboxes';

/** Makes sure that the emitter's program is where its record says. @inline */
export function admit(emitter: Emitter): void {
  if (isGuest(emitter)) host(Call.loadGuest, emitter.slot, 0, 0, 0);
}

/** @inline */
export function isGuest(emitter: Emitter): bool {
  return changetype<usize>(emitter.program) === GUEST;
}

/** The user's code may run, and may work on another guest. */
export function callOut(call: Call, emitter: Emitter, a: i32, b: i32, c: i32): void {
  host(call, emitter.slot, a, b, c);
  admit(emitter);
}

/** @inline */
export function lap(name: Lap): void {
  if (tick().profiles) host(Call.lap, 0, name, 0, 0);
}

/** Leaves room for this many more event rows. @inline */
export function makeRoomForEvents(count: i32): void {
  if (tick().eventCount + count > EVENT_CAPACITY) host(Call.takeEvents, 0, 0, 0, 0);
}
