import type { CollisionEvents, DeathEvents, Emitter } from '../../index.js';
import type { MeasuredCollision, MeasuredDeath, RunRecord } from '../scene/own-measure.js';
import type { Simulation } from '../scene/simulation.js';

/** What happened in one run. A landing is a particle's first collision, unless that is with a trigger. */
export class EventRecord {
  collisions = 0;
  deaths = 0;
  readonly landings = {
    X: [] as number[],
    Y: [] as number[],
    Z: [] as number[],
    Distance: [] as number[],
    Time: [] as number[],
  };
  /** For each of the level's names. */
  readonly hits: number[];
  /** Every event, which is kept only for a plugin's `measure`. */
  readonly all = {
    collisions: [] as MeasuredCollision[],
    landings: [] as MeasuredCollision[],
    deaths: [] as MeasuredDeath[],
  } satisfies RunRecord['events'];
  readonly #simulation: Simulation;
  readonly #keepsAll: boolean;

  constructor(simulation: Simulation, emitters: readonly Emitter[], keepsAll: boolean) {
    this.#simulation = simulation;
    this.#keepsAll = keepsAll;
    this.hits = simulation.scene.level?.names.map(() => 0) ?? [];
    for (const emitter of emitters) {
      // A step's collisions are heard before its deaths, so this only ever holds the living.
      const landed = new Set<number>();
      emitter.on('collision', (events) => this.#collide(emitter, events, landed));
      emitter.on('death', (events) => {
        this.deaths += events.count;
        for (let i = 0; i < events.count && landed.size > 0; i++) landed.delete(events.id[i]);
        for (let i = 0; i < events.count && keepsAll; i++) this.all.deaths.push(rowOf(emitter, events, i));
      });
    }
  }

  #collide(emitter: Emitter, events: CollisionEvents, landed: Set<number>): void {
    const { count, id, time, positionX, positionY, positionZ, normalX, normalY, normalZ, collider } = events;
    const { level, scene } = this.#simulation;
    const { X, Y, Z, Distance, Time } = this.landings;
    this.collisions += count;
    for (let i = 0; i < count; i++) {
      const nameIndex = level?.nameIndexOf(collider[i]) ?? -1;
      if (nameIndex >= 0) this.hits[nameIndex]++;
      const lands = !landed.has(id[i]) && !level?.isTrigger(collider[i]);
      if (this.#keepsAll) {
        const normal = [normalX[i], normalY[i], normalZ[i]] as const;
        const row = {
          ...rowOf(emitter, events, i),
          normal,
          collider: collider[i],
          name: scene.level?.names[nameIndex],
        };
        this.all.collisions.push(row);
        if (lands) this.all.landings.push(row);
      }
      if (!lands) continue;
      landed.add(id[i]);
      X.push(positionX[i]);
      Y.push(positionY[i]);
      Z.push(positionZ[i]);
      Distance.push(Math.sqrt(positionX[i] * positionX[i] + positionZ[i] * positionZ[i]));
      Time.push(time[i]);
    }
  }
}

function rowOf({ name }: Emitter, events: DeathEvents, i: number): MeasuredDeath {
  return {
    emitter: name,
    id: events.id[i],
    tag: events.tag[i],
    time: events.time[i],
    position: [events.positionX[i], events.positionY[i], events.positionZ[i]],
    velocity: [events.velocityX[i], events.velocityY[i], events.velocityZ[i]],
  };
}
