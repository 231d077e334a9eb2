// The fields of effects, emitters and modules. A field's kind may widen, so what is kept is values that it accepts.

/** @typedef {import('motes').Field} Field */
/** @typedef {import('./build.js').Build} Build */

const KEYS = [
  [0, 1],
  [1, 0.5],
];
const CURVES = [0.5, KEYS, { keys: KEYS, interpolation: 'smooth' }];
const COLORS = ['#f80', '#ff880080', [1, 0.5, 0], [1, 0.5, 0, 0.5]];
const STOPS = [
  [0, '#fff'],
  [1, [1, 0, 0, 0]],
];

/** @type {Record<string, unknown[]>} */
const FORMS = {
  number: [1],
  boolean: [true, false],
  string: ['other'],
  vector: [[1, 2, 3], [1, 2], 2],
  color: COLORS,
  startColor: [...COLORS, { min: '#f00', max: '#00f' }, { gradient: STOPS }, STOPS],
  curve: CURVES,
  value: [...CURVES, { min: 0.5, max: 1 }, { min: 0, max: KEYS }],
  gradient: [STOPS, { keys: STOPS, interpolation: 'step' }],
  json: [{ any: [1] }],
};

/** What must be given beside the field under trial. @type {Record<string, object>} */
const REQUIRED = {
  'bursts[]': { count: 1 },
  'module.subEmitter': { emitter: 'other' },
  'module.mesh': { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] },
};

/**
 * Each field's default, by a path such as `emitter.bursts[].count`. Null stands for none.
 * @param {Build} build
 */
export async function fieldDefaultsOf(build) {
  return Object.fromEntries((await fieldsOf(build)).map(([path, field]) => [path, field.default ?? null]));
}

/**
 * For each field, every form, word and bound that the build accepts.
 * @param {Build} build
 */
export async function acceptedValuesOf(build) {
  /** @type {import('./build.js').Motes} */
  const { checkEffect } = await build.load('.');
  const accepted = (await fieldsOf(build)).map(([path, field]) => [
    path,
    valuesOf(field).filter((value) => checkEffect(effectWith(path, value)).errors.length === 0),
  ]);
  return Object.fromEntries(accepted);
}

/**
 * The least effect that has this value at this path.
 * @param {string} path
 * @param {unknown} value
 */
export function effectWith(path, value) {
  const [owner, ...keys] = path.split('.');
  const type = owner === 'module' ? keys.shift() : undefined;
  /** @param {unknown} inner @param {string} key */
  const wrap = (inner, key) =>
    key.endsWith('[]') ? { [key.slice(0, -2)]: [{ ...REQUIRED[key], ...Object(inner) }] } : { [key]: inner };
  const given = /** @type {object} */ (keys.reduceRight(wrap, value));
  if (owner === 'effect') return { emitters: [{}], ...given };
  const emitter = type ? { modules: [{ type, ...REQUIRED[`module.${type}`], ...given }] } : given;
  return { emitters: [emitter, ...(type ? [{ name: 'other' }] : [])] };
}

/** @param {Build} build */
async function fieldsOf(build) {
  /** @type {import('./build.js').Motes} */
  const { effectFields, emitterFields, builtInModules } = await build.load('.');
  return [
    ...within('effect', effectFields).filter(([path]) => !path.startsWith('effect.emitters[]')),
    ...within('emitter', emitterFields),
    ...builtInModules.flatMap(({ type, fields }) => within(`module.${type}`, fields)),
  ];
}

/** @type {(path: string, fields: import('motes').Fields) => [string, Field][]} */
function within(path, fields) {
  return Object.entries(fields).flatMap(([name, field]) => [
    [`${path}.${name}`, field],
    ...(field.forms ?? [field]).flatMap((form) => [
      ...within(`${path}.${name}`, form.fields ?? {}),
      ...within(`${path}.${name}[]`, form.item?.fields ?? {}),
    ]),
  ]);
}

/** @type {(field: Field) => unknown[]} */
function valuesOf({ kind, default: fallback, min, max, choices = [], forms = [], item }) {
  const bounds = [min, max].filter(Number.isFinite).map((bound) => (kind === 'vector' ? [bound, bound, bound] : bound));
  const lists = item ? valuesOf(item).flatMap((value) => [[value], [value, value, value]]) : [];
  const values = [fallback, ...(FORMS[kind] ?? []), ...bounds, ...choices, ...forms.flatMap(valuesOf), ...lists];
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()].filter(
    (value) => value !== undefined,
  );
}
