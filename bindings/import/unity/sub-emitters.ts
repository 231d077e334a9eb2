// In Unity, each event starts the child's own emission. Motes bears children at the event, or along the parent's path.
import type { ModuleDefinition } from '../../index.js';
import { round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { isCurved, isRange, meanOf } from '../toolkit/values.js';
import { referenceIn } from './documents.js';
import { readEmission } from './emission.js';
import { inheritedShare } from './forces.js';
import { moduleOf, type System } from './system.js';
import { itemsOf, readEnum, readValue } from './values.js';

const EVENTS = ['birth', 'collision', 'death', 'trigger', 'manual'] as const;

interface Link {
  readonly source: Source;
  readonly target: Source;
  readonly event: (typeof EVENTS)[number];
  /** Bits for colour, size, rotation, lifetime and duration. */
  readonly inherits: number;
  readonly chance: number;
}

/** Marks the systems that are children, and gives each parent's modules. */
export function linkChildren(systems: readonly System[]): Map<System, ModuleDefinition[]> {
  const descendants = new Map(systems.map((system) => [system, new Set([system])]));
  const feeders = (parent: System) =>
    readLinks(parent).flatMap((link) => {
      const reference = referenceIn(link.target.value);
      if (!reference) return [];
      const child = systems.find(
        ({ object }) => !reference.guid && object === parent.scene.objects.get(reference.fileID),
      );
      if (!child || descendants.get(child)?.has(parent)) {
        link.source.drop(
          child ? 'systems cannot feed each other in a cycle.' : 'the file does not hold the system that it names.',
        );
        return [];
      }
      for (const family of descendants.values())
        if (family.has(parent)) for (const member of descendants.get(child) ?? []) family.add(member);
      Object.assign(child, { isChild: true, position: [0, 0, 0] });
      return feed(link, parent, child);
    });
  return new Map(systems.map((parent) => [parent, feeders(parent)]));
}

function readLinks({ source }: System): Link[] {
  const module = moduleOf(source, 'SubModule');
  if (!module) return [];
  const listed = itemsOf(module.get('subEmitters')).map((item) => ({
    source: item,
    target: item.get('emitter'),
    event: readEnum(item.get('type'), EVENTS),
    inherits: item.get('properties').number(0),
    chance: item.get('emitProbability').number(1, 0, 1),
  }));
  // Before 5.5 there were two fields for each event.
  const named = EVENTS.slice(0, 3).flatMap((event) =>
    ['', '1'].map((second) => {
      const target = module.get(`subEmitter${event[0].toUpperCase()}${event.slice(1)}${second}`);
      return { source: target, target, event, inherits: 0, chance: 1 };
    }),
  );
  return [...listed, ...named];
}

function feed({ source, event, inherits, chance }: Link, parent: System, child: System): ModuleDefinition[] {
  if (event === 'trigger' || event === 'manual') {
    source.drop(`there is no ${event} event. Call emit() on the emitter "${child.name}".`);
    return [];
  }
  if (inherits > 3) source.get('properties').drop('children inherit only colour and size.');
  const { rate, rateOverDistance, bursts } = readEmission(child);
  const feeder = (probability: number) =>
    ({
      type: 'subEmitter',
      emitter: child.name,
      probability: probability * chance < 1 ? round(probability * chance) : undefined,
      inheritVelocity: inheritedShare(child) || undefined,
      inheritColor: (inherits & 1) > 0 || undefined,
      inheritSize: (inherits & 2) > 0 || undefined,
    }) as const;

  const loops = child.source.get('looping').boolean(true);
  const isOutlived = !loops && child.duration < 0.95 * parent.life;
  const modules = bursts.map(({ source: burst, time, count, cycles, interval, probability }): ModuleDefinition => {
    const each = Math.round(meanOf(count));
    if (event === 'birth' && (cycles > 1 || (loops && child.duration < parent.life))) {
      burst.approximate("its repeats are spread evenly over the parent's life.");
      const often = isOutlived
        ? cycles / parent.life
        : child.duration < parent.life
          ? cycles / child.duration
          : Math.min(1 / interval, cycles / parent.life);
      return { ...feeder(1), on: 'life', rate: round(often * probability), count: each };
    }
    if (time > 0 || cycles > 1 || isRange(count) || isCurved(count))
      burst.approximate("it fires whole at its parent's event, with its mean count.");
    return { ...feeder(probability), on: event, count: each * cycles };
  });
  if (meanOf(readValue(child.source.get('startDelay'), 0)) > 0)
    child.source.get('startDelay').drop('children do not wait.');
  // Only a birth keeps its child emitting.
  if (event !== 'birth' || (rate === 0 && rateOverDistance === 0)) return modules;
  if (isCurved(rate) || isOutlived) source.approximate("the child's births are spread evenly over its parent's life.");
  const share = isOutlived ? child.duration / parent.life : 1;
  return [
    ...modules,
    {
      ...feeder(1),
      on: 'life',
      rate: round(meanOf(rate) * share),
      rateOverDistance: round(rateOverDistance * share) || undefined,
    },
  ];
}
