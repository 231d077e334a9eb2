// For each parameter of an effect, all that setting it must do, in one flat list.
import { badArgument } from '../checks/arguments.js';
import type { Rebuild } from '../definition/binder.js';
import type { EmitterForms } from '../definition/check-effect.js';
import { PARAM_LANES, type Param, type Params, type Term, unknownParam } from '../definition/params.js';
import type { CompiledEmitter } from '../definition/program.js';
import { capacityTerms, ceilingOf, type Headroom } from '../definition/widest.js';
import type { Patch } from '../memory/struct.js';

/** The lane, after a value's own, that holds what a term makes of one of them. */
export const CONVERTED = PARAM_LANES;

export interface Write extends Patch {
  readonly emitter: number;
  /** Unless it takes the parameter's value as it is. Then `lane` is `CONVERTED`. */
  readonly term: Term | undefined;
  readonly paramLane: number;
}

export interface Route {
  readonly name: string;
  readonly param: Param;
  /** Its places in an effect's values: of its first lane, and of the mark that it has been set. */
  readonly first: number;
  readonly mark: number;
  /** The most that it may be within the plan's headroom. */
  readonly ceiling: number;
  readonly writes: readonly Write[];
  readonly rebuilds: readonly (Rebuild & { readonly emitter: number })[];
}

/** Comparing this many names is quicker than hashing one. */
const FEW = 4;

/** By the parameter's index. */
export function routesOf(
  params: Params,
  emitters: readonly (CompiledEmitter & EmitterForms)[],
  headroom: Headroom,
): Route[] {
  const routes: Route[] = [];
  if (params.byName.size === 0) return routes;
  const openTerms = emitters.flatMap(({ template }) => capacityTerms(template)).filter(({ isOpen }) => isOpen);
  for (const param of params.byName.values()) {
    const { name, index, width } = param;
    const writes: Write[] = [];
    const rebuilds: Route['rebuilds'][number][] = [];
    for (const [emitter, { wirings }] of emitters.entries()) {
      for (const { term, offset, isDouble, lane, factor } of wirings[index]?.feeds ?? []) {
        const { isDirect } = term;
        const paramLane = width > 1 ? lane : 0;
        writes.push({
          emitter,
          offset,
          isDouble,
          factor,
          paramLane,
          lane: isDirect ? lane : CONVERTED,
          term: isDirect ? undefined : term,
        });
      }
      for (const rebuild of wirings[index]?.rebuilds ?? []) rebuilds.push({ emitter, ...rebuild });
    }
    const open = openTerms.find((term) => term.param.index === index);
    const ceiling = open ? ceilingOf(open, params, headroom) : Number.POSITIVE_INFINITY;
    routes.push({
      name,
      param,
      first: PARAM_LANES * index,
      mark: params.defaults.length + index,
      ceiling,
      writes,
      rebuilds,
    });
  }
  return routes;
}

export function findRoute(plan: { readonly routes: readonly Route[]; readonly params: Params }, name: string): Route {
  const { routes } = plan;
  for (let i = 0; i < routes.length && i < FEW; i++) if (routes[i].name === name) return routes[i];
  return routes[findParam(plan.params, name).index];
}

function findParam({ byName }: Params, name: string): Param {
  const param = byName.get(name);
  if (param) return param;
  if (typeof name !== 'string') throw badArgument("a parameter's name", name, 'name');
  throw unknownParam(name, byName, 'invalid-argument', `params.${name}`);
}
