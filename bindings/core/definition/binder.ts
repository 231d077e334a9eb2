// Finds where in a program each bound field ends up, by compiling it with trial values and seeing what changes.
// So a `compile` function knows nothing of parameters. Nearly every number that it writes is a field times a constant,
// and is then patched directly. Where one is not, the function runs again whenever the parameter changes.
import { Program } from '../memory/generated/layout.js';
import { type Image, type Leaf, leavesOf, type Packed, type Patch } from '../memory/struct.js';
import { isBound, substitute, type Term, termsIn } from './params.js';

/** A number in an emitter's own copy of its program that is one lane of a term times a factor. */
export interface Feed extends Patch {
  readonly term: Term;
}

/** A part of that copy that has to be compiled again. */
export interface Rebuild {
  readonly template: Packed;
  compile(values: readonly number[]): Packed;
}

/** What one parameter changes in one emitter. */
export interface Wiring {
  readonly feeds: Feed[];
  readonly rebuilds: Rebuild[];
}

type Trial = (term: Term, lane: number) => number;

type Source = Pick<Patch, 'lane' | 'factor'> & { readonly term: Term; readonly leaf: Leaf };

/** A power of two, so that dividing by it gives a factor exactly. */
const NUDGED = 1 / 8192;

export class Binder {
  /** The parts that differ between effects. */
  readonly ownParts = new Set<object>();
  readonly #sources: Source[] = [];
  readonly #rebuilds: [Term[], Rebuild][] = [];

  /** Compiles `fields`. If they hold terms, the result has trial values in their places, for each effect to replace. */
  bind<Fields, Result extends { readonly parameters: Packed }>(fields: Fields, compile: (fields: Fields) => Result) {
    const terms = termsIn(fields);
    if (terms.length === 0) return compile(fields);
    const run = (trial: Trial) =>
      compile(
        substitute(fields, (term) =>
          term.width > 1 ? Array.from({ length: term.width }, (_, lane) => trial(term, lane)) : trial(term, 0),
        ),
      );
    // Distinct and unremarkable, so that no short cut for a special value is taken.
    const plain: Trial = (term, lane) => (517 + 2 * (4 * terms.indexOf(term) + lane)) / 2048;
    const result = run(plain);
    // A sub-emitter that follows an event compiles to nothing, even with a rate that is bound.
    if (!result) return result;
    const leaves = leavesOf(result.parameters);
    const sources = findSources(terms, leaves, plain, (trial) => leavesOf(run(trial).parameters));
    for (const { holder } of sources?.map(({ leaf }) => leaf) ?? leaves.values()) this.ownParts.add(holder);
    if (sources) {
      this.#sources.push(...sources);
    } else {
      const again = (values: readonly number[]) =>
        compile(substitute(fields, (term) => term.valueAt(values))).parameters;
      this.#rebuilds.push([terms, { template: result.parameters, compile: again }]);
    }
    return result;
  }

  /** For one of the emitter's own settings, which gives the program's value called `name`. */
  slot<Setting, Value>(name: keyof typeof Program.slots, setting: Setting, pack: (setting: Setting) => Value): Value {
    if (!isBound(setting)) return pack(setting);
    const compile = (bound: Setting) => ({ parameters: { struct: Program, values: { [name]: pack(bound) } } });
    return this.bind(setting, compile).parameters.values[name];
  }

  /** Takes on what another has found. */
  absorb(other: Binder): void {
    if (other.ownParts.size === 0) return;
    for (const part of other.ownParts) this.ownParts.add(part);
    this.#sources.push(...other.#sources);
    this.#rebuilds.push(...other.#rebuilds);
  }

  /** By the parameter's index. */
  wire(image: Image): (Wiring | undefined)[] {
    const wirings: Wiring[] = [];
    const wiringOf = (index: number) => (wirings[index] ??= { feeds: [], rebuilds: [] });
    for (const { leaf, term, lane, factor } of this.#sources) {
      const { feeds } = wiringOf(term.param.index);
      for (const start of image.offsetsOf(leaf.holder))
        feeds.push({ term, lane, factor, offset: start + leaf.offset, isDouble: leaf.kind === 'f64' });
    }
    for (const [terms, rebuild] of this.#rebuilds)
      for (const index of new Set(terms.map(({ param }) => param.index))) wiringOf(index).rebuilds.push(rebuild);
    return wirings;
  }
}

type Leaves = ReadonlyMap<string, Leaf>;

/** Undefined unless every number that changes is in proportion to one lane of one term. */
function findSources(terms: Term[], leaves: Leaves, plain: Trial, run: (trial: Trial) => Leaves) {
  const sources = new Map<string, Source>();
  for (const term of terms) {
    for (let lane = 0; lane < term.width; lane++) {
      for (const [key, { value }] of run((other, at) => (other === term && at === lane ? NUDGED : plain(other, at)))) {
        const leaf = leaves.get(key);
        if (leaf?.value === value) continue;
        if (!leaf || sources.has(key) || (leaf.kind !== 'f32' && leaf.kind !== 'f64')) return undefined;
        sources.set(key, { leaf, term, lane, factor: value / NUDGED });
      }
    }
  }
  const holdsAt = (scale: number) => {
    const trial: Trial = (term, lane) => Math.min(Math.max(scale * plain(term, lane), term.low), term.high);
    // A special value may let `compile` leave a part out, which changes no result.
    return [...run(trial)].every(([key, { value }]) => {
      const source = sources.get(key);
      if (!source) return value === leaves.get(key)?.value;
      return Math.abs(value - source.factor * trial(source.term, source.lane)) <= 1e-6 * Math.abs(value);
    });
  };
  return [1, 65536, -65536, 0].every(holdsAt) ? [...sources.values()] : undefined;
}
