// Writes docs/modules.md from the built package's descriptors: `npm run docs`.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { builtInModules } from 'motes';
import { EXAMPLES } from './module-examples.js';

/** @typedef {import('motes').Field} Field */

export const PAGE = fileURLToPath(new URL('../docs/modules.md', import.meta.url));

const INTRODUCTION = `<!-- Written by \`npm run docs\` from the descriptors in bindings/core/modules/. Edit those, not this page. -->

# Built-in modules

An emitter's \`modules\` is a list of \`{ "type": …, …fields }\`. Modules run stage by stage, and in list order within a
stage. \`"enabled": false\` switches one off and keeps its fields. All of them run as SIMD kernels.

Positions and axes are in the effect's frame, and lengths, speeds and pushes grow with its scale. The by-speed modules
measure the speed as it is stored, in the emitter's space.

| Kind | Forms |
| --- | --- |
| vector | \`[x, y, z]\`, or \`[x, y]\` with z = 0 |
| curve | A number, \`[[t, value], …]\` with t from 0 to 1, or \`{ "keys", "interpolation" }\` |
| value | A curve, or \`{ "min", "max" }\` of two. Each particle keeps one blend of them for life. |
| gradient | \`[[t, colour], …]\`, or \`{ "keys", "interpolation" }\` |`;

const STAGES = {
  shape: [
    'Shapes',
    "Where particles are born. Offsets add up, so a ring and then a small sphere make a torus. In a shape's curves, t is the emitter's place in its loop.",
  ],
  force: [
    'Forces',
    'These act once a step, before the move, from the step after a particle is born. Only `orbit` and `path` also act in the step of its birth.',
  ],
  collision: ['Collisions', 'See [Collision](collision.md) for the rules, colliders and events.'],
  rotation: ['Rotation', 'These act after the move and any bounce.'],
  appearance: [
    'Appearance',
    'These multiply the starting size or colour in `instances()` only, so they cost nothing in a step.',
  ],
  children: ['Children', 'Children appear at the end of the step. Emitters may not feed each other in a cycle.'],
};

/** @type {Record<string, string>} */
const NOTES = {
  galaxy: `Each star takes fresh random numbers:

1. r = radius · (1 − u · falloff), with u uniform from 0 to 1. Its ellipse has semi-axes ellipseA · r and ellipseB · r.
2. A coin picks x or y to be drawn uniformly across the ellipse. The other follows from it, with a random sign.
3. The point is turned by deltaAngle · r degrees, from +x towards +y.
4. The offset is center + (x, discHeight, y) or, in two dimensions, center + (x, y, 0).`,
  noise:
    'It is a push, so particles follow its swirls closely only under strong drag. In world space the pattern stays where it is while the effect moves.',
  orbit: 'The turn is not part of the path that collision providers see.',
};

/** Bounds beyond this only guard against overflow. */
const WORTH_SHOWING = 1e5;

export function modulesPage() {
  const stages = Object.entries(STAGES).map(([stage, [title, text]]) => ({
    title,
    text,
    modules: builtInModules.filter((module) => module.stage === stage),
  }));
  const contents = stages.map(({ title, modules }) => [
    title,
    modules.map(({ type }) => `[${type}](#${type.toLowerCase()})`).join(', '),
  ]);
  const sections = stages.flatMap(({ title, text, modules }) => [`## ${title}`, text, ...modules.flatMap(section)]);
  return `${[INTRODUCTION, table(['Stage', 'Modules'], contents), ...sections].join('\n\n')}\n`;
}

/** @param {import('motes').ModuleDescriptor} module */
function section({ type, description, fields }) {
  const example = EXAMPLES[type];
  const rows = Object.entries(fields).map(([name, field]) => [
    `\`${name}\``,
    kindOf(field),
    defaultOf(field),
    field.description,
  ]);
  const entries = example && [...(example.before ?? []), { type, ...example.fields }];
  return [
    `### ${type}`,
    description,
    example && `\`\`\`json\n"modules": ${json(entries)}\n\`\`\``,
    example?.scene && `![The ${type} example](images/modules/${type}.jpg)`,
    table(['Field', 'Kind', 'Default', 'Meaning'], rows),
    NOTES[type],
  ].filter(Boolean);
}

/** @param {Field} field */
function kindOf(field) {
  const unit = ['share', 'direction', '×'].includes(field.unit ?? '') ? undefined : field.unit;
  return [formOf(field), rangeOf(field), unit].filter(Boolean).join(', ');
}

/** @type {(field: Field) => string} */
function formOf({ kind, choices, forms, item, integer, uniform }) {
  if (choices) return choices.map((choice) => `\`"${choice}"\``).join(', ');
  if (forms) return forms.map(formOf).join(' or ');
  if (item) return `list of ${formOf(item)}s`;
  return integer ? 'whole number' : uniform ? 'vector or number' : kind;
}

/** @param {Field} field */
function rangeOf({ min = -Infinity, max = Infinity }) {
  const [hasMin, hasMax] = [min, max].map((bound) => Math.abs(bound) < WORTH_SHOWING);
  return hasMin && hasMax ? `${min} to ${max}` : hasMin ? `at least ${min}` : hasMax ? `at most ${max}` : undefined;
}

/** @param {Field} field */
function defaultOf(field) {
  return field.required ? 'required' : field.default === undefined ? 'none' : `\`${json(field.default)}\``;
}

/** @type {(value: unknown) => string} */
function json(value) {
  if (Array.isArray(value)) return `[${value.map(json).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{ ${Object.entries(value)
    .map(([key, part]) => `"${key}": ${json(part)}`)
    .join(', ')} }`;
}

/** @param {string[]} heads @param {(string | undefined)[][]} rows */
function table(heads, rows) {
  return [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE, modulesPage());
