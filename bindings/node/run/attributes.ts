import { badArgument } from '../../core/checks/arguments.js';
import { suggest } from '../../core/checks/nearest.js';
import { COLUMNS, type ColumnViews } from '../../core/memory/columns.js';
import { type Effect, type Emitter, MotesError, type PluginModule } from '../../index.js';
import type { Cells, Column } from '../tables/columns.js';

export const POSITION = ['positionX', 'positionY', 'positionZ'] as const;
export const VELOCITY = ['velocityX', 'velocityY', 'velocityZ'] as const;
const COLOR = ['colorR', 'colorG', 'colorB', 'colorA'] as const;
/** Released files have `seed` here, and not where the table has it. Each row has its `id` in any case. */
const BUILT_IN = COLUMNS.filter(({ view, name }) => view && name !== 'id' && name !== 'seed').flatMap(({ name }) =>
  name === 'tag' ? ['seed', name] : [name],
);
const CUSTOM = 'custom.';

/** Expands groups such as `position`, and checks every name. With none given, all of them. */
export function chooseAttributes(
  asked: readonly string[] | undefined,
  effect: Effect,
  plugins: readonly PluginModule[],
): string[] {
  const used = new Set<string>(effect.emitters.flatMap(({ settings }) => settings.modules.map(({ type }) => type)));
  const custom = plugins.filter(({ type }) => used.has(type)).flatMap(({ attributes = [] }) => attributes);
  const all = [...new Set([...BUILT_IN, ...custom.map((name) => CUSTOM + name)])];
  if (asked === undefined) return all;
  if (!Array.isArray(asked) || !asked.every((name) => typeof name === 'string'))
    throw badArgument('a list of names', asked, 'attributes');

  const meanings = new Map<string, readonly string[]>([
    ...custom.map((name) => [name, [CUSTOM + name]] as const),
    ...all.map((name) => [name, [name]] as const),
    ...Object.entries({ position: POSITION, velocity: VELOCITY, color: COLOR, time: [], emitter: [], id: [] }),
  ]);
  const names = asked.flatMap((name) => {
    const meaning = meanings.get(name);
    if (meaning) return meaning;
    throw new MotesError(
      'invalid-argument',
      `no attribute is named "${name}". ${suggest(name, [...meanings.keys()])}`,
      { path: 'attributes' },
    );
  });
  return [...new Set(names)];
}

export function emitterColumn(effect: Effect): Column {
  return { name: 'emitter', type: 'label', labels: effect.emitters.map(({ name }) => name) };
}

export function attributeColumn(name: string): Column {
  return { name, type: COLUMNS.some((row) => row.name === name && row.whole) ? 'uint32' : 'float32' };
}

/** Opening a view stops the kernels from skipping a constant column, so only those that are asked for are opened. */
export function readAttribute({ particles }: Emitter, name: string): Cells {
  if (!name.startsWith(CUSTOM)) return particles[name as keyof ColumnViews];
  const key = name.slice(CUSTOM.length);
  return Object.hasOwn(particles.custom, key) ? particles.custom[key] : null;
}
