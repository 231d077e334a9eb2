import { badArgument, checkFunction } from '../checks/arguments.js';
import type { Calls } from './calls.js';

/** Call it to stop listening. A second call does nothing. */
export type Unsubscribe = () => void;

interface Entry<Item> {
  readonly item: Item;
  active: boolean;
}

/** A list that may change while it is being walked: the walk goes on over the list as it was. */
export class Subscriptions<Item> {
  entries: readonly Entry<Item>[] = [];

  add(item: Item, onChange?: () => void): Unsubscribe {
    const entry = { item, active: true };
    this.entries = [...this.entries, entry];
    onChange?.();
    return () => {
      entry.active = false;
      this.entries = this.entries.filter((other) => other !== entry);
      onChange?.();
    };
  }
}

export class Listeners<Argument> extends Subscriptions<(argument: Argument) => void> {
  notify(argument: Argument, calls: Calls, event: string): void {
    const { entries } = this;
    for (let i = 0; i < entries.length; i++) {
      const { item, active } = entries[i];
      try {
        if (active) item(argument);
      } catch (cause) {
        calls.fail(`A "${event}" listener`, cause);
      }
    }
  }
}

export function checkSubscription(event: string, events: readonly string[], listener: unknown): void {
  if (!events.includes(event)) throw badArgument(events.map((name) => `"${name}"`).join(' or '), event, 'event');
  checkFunction(listener, 'listener');
}
