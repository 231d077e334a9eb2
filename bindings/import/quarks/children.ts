// In three.quarks, each event starts the child's whole schedule. Motes bears children at the event, or along the path.
import type { ModuleDefinition } from '../../index.js';
import { ORIGIN } from '../toolkit/frame.js';
import { round } from '../toolkit/numbers.js';
import type { Source } from '../toolkit/source.js';
import { FRAME } from '../toolkit/stepping.js';
import { isRange, meanOf } from '../toolkit/values.js';
import { readEmission } from './emission.js';
import { readValue } from './generators.js';
import { shapeType } from './shapes.js';
import { behaviorsOf, place, type System } from './system.js';

interface Member {
  system: System;
  readonly modules: ModuleDefinition[];
  readonly children: Member[];
}

/** Each system as its parent places it, with the modules that feed its own children. */
export function linkChildren(systems: readonly System[]): Member[] {
  const family = systems.map((system): Member => ({ system, modules: [], children: [] }));
  const leadsTo = (from: Member, to: Member, seen = new Set<Member>()): boolean =>
    from === to || (!seen.has(from) && from.children.some((child) => leadsTo(child, to, seen.add(from))));
  for (const parent of family) {
    for (const { source } of behaviorsOf(parent.system, 'EmitSubParticleSystem')) {
      const uuid = source.get('subParticleSystem').text('');
      const child = family.find(({ system }) => uuid !== '' && system.uuid === uuid);
      if (!uuid) source.settle();
      else if (!child) source.drop('the file does not hold the emitter that it names.');
      else if (leadsTo(child, parent)) source.drop('emitters cannot feed each other in a cycle.');
      else {
        parent.children.push(child);
        parent.modules.push(...feed(source, parent.system, child.system));
        child.system = adopted(child.system, parent.system, source);
      }
    }
  }
  return family;
}

/** A child takes its parent's frame in place of its own. */
function adopted(child: System, parent: System, source: Source): System {
  if (!child.ps.get('onlyUsedByOther').boolean(false)) {
    source.approximate('its child also plays by itself, and keeps its own place as an offset from each parent.');
    return child;
  }
  const frame = { ...ORIGIN, axes: parent.placement.forceFrame.axes };
  return {
    ...child,
    frame,
    placement: place(frame, child.isLocal, child.ps),
    space: child.isLocal ? parent.space : 'world',
  };
}

function feed(source: Source, parent: System, child: System): ModuleDefinition[] {
  const on = (['death', 'birth', 'frame'] as const)[Math.round(source.get('mode').number(2, 0, 2))];
  const chance = Math.min(source.get('emitProbability').number(1, 0), 1);
  const { duration, rate, rateOverDistance, bursts } = readEmission(child.ps);
  const streamed = meanOf(rate) * duration;
  const common = { type: 'subEmitter', emitter: child.name } as const;
  const isRound = ['point', 'sphere'].includes(shapeType(child) ?? '');
  if (
    source.get('useVelocityAsBasis').boolean(false) ||
    parent.mode === 'trail' ||
    (parent.mode === 'mesh' && !isRound)
  )
    source.approximate("children are not turned or stretched by their parent's velocity or rotation.");
  if (on !== 'death' && child.isLocal) source.approximate('children do not follow their parent once they are born.');

  if (on === 'frame') {
    source.approximate(
      'three.quarks starts the child again in every frame. Motes leaves as many along the path, for 60 frames a second.',
    );
    const each = bursts.reduce((sum, { count, probability }) => sum + meanOf(count) * probability, Math.ceil(streamed));
    return [{ ...common, on: 'life', rate: round((each * chance) / FRAME) }];
  }
  const odds = (probability: number) => (probability * chance < 1 ? round(probability * chance) : undefined);
  const modules: ModuleDefinition[] = bursts.map(({ time, count, probability, source: burst }) => {
    if (time > FRAME || isRange(count))
      burst.approximate("as a child's burst, it fires at its parent's event, with its mean count.");
    return { ...common, on, count: Math.round(meanOf(count)), probability: odds(probability) };
  });
  if (streamed > 0 && on === 'death') {
    source.approximate("all that the child's rate would bear is born at once.");
    modules.push({ ...common, on, count: Math.ceil(streamed), probability: odds(1) });
  } else if (on === 'birth' && (streamed > 0 || rateOverDistance !== 0)) {
    source.approximate("the child's births are spread over its parent's life, rather than its own duration.");
    const life = Math.max(meanOf(readValue(parent.ps.get('startLife'))), FRAME);
    modules.push({
      ...common,
      on: 'life',
      rate: round(streamed / life),
      rateOverDistance: meanOf(rateOverDistance),
      probability: odds(1),
    });
  }
  return modules;
}
