import { MotesError } from '../index.js';

/**
 * Refuses an engine that is older than its adapter can use. The package's peer ranges cannot, since they would block
 * the install for those who want none of that adapter.
 *
 * @param found - The engine's own word for its release, such as "r160" or "8.6.0". So is `oldest`.
 */
export function checkRelease(entry: string, engine: string, found: string, oldest: string): void {
  if (isOlder(found, oldest))
    throw new MotesError('unsupported-engine', `${entry} needs ${engine} ${oldest} or later, but this is ${found}.`);
}

export function isOlder(release: string, than: string): boolean {
  const [has, needs] = [release, than].map((text) => text.match(/\d+/g)?.map(Number) ?? []);
  const at = needs.findIndex((part, i) => part !== has[i]);
  return has[at] < needs[at];
}
