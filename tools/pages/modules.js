// The page of built-in modules, from the built package's descriptors.
import { builtInModules } from 'motes';
import { EXAMPLES } from '../module-examples.js';
import { FIELD_LEGEND, fieldTable, json } from './fields.js';
import { page, table } from './markdown.js';

const INTRODUCTION = `# Built-in modules

An emitter's \`modules\` is a list of \`{ "type": …, …fields }\`. Modules run stage by stage, and in list order within a
stage. \`"enabled": false\` switches one off and keeps its fields. All of them run as SIMD kernels.

Positions and axes are in the effect's frame, and lengths, speeds and pushes grow with its scale. The by-speed modules
measure the speed as it is stored, in the emitter's space.

${FIELD_LEGEND}`;

const STAGES = {
  shape: [
    'Shapes',
    "Where particles are born. Offsets add up, so a ring and then a small sphere make a torus. In a shape's curves, t is the emitter's place in its loop.",
  ],
  force: [
    'Forces',
    'These act once a step, from the moment of birth. `orbit`, `path` and `velocityOverLife` move a particle after the other forces, and [leave its velocity alone](motion.md#the-whole-movement).',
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
  trail:
    'Its points lie on a curve through the steps, and take 16 to 32 bytes each. A sharp turn is drawn rounded, and a strip that points at the camera shows as a disc.',
  collision: `A particle's path in a step is a straight line, up to the moment of its death. The earliest surface on that line counts, and the particle ends the step at the contact. Speeds are relative to that surface. Of several \`collision\` modules, the first with \`providers\` on answers for all colliders and providers.

A still surface never adds energy. With \`bounce: 1\` and gravity from \`acceleration\`, a particle rebounds to within 3% of its drop at 30 to 240 Hz. Gravity from a \`force\` module loses more.`,
  galaxy: `Each star takes fresh random numbers:

1. r = radius · (1 − u · falloff), with u uniform from 0 to 1. Its ellipse has semi-axes ellipseA · r and ellipseB · r.
2. A coin picks x or y to be drawn uniformly across the ellipse. The other follows from it, with a random sign.
3. The point is turned by deltaAngle · r degrees, from +x towards +y.
4. The offset is center + (x, discHeight, y) or, in two dimensions, center + (x, y, 0).`,
  noise:
    'It is a push, so particles follow its swirls closely only under strong drag. In world space the pattern stays where it is while the effect moves.',
};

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
  return page('the descriptors in bindings/core/modules/', [
    INTRODUCTION,
    table(['Stage', 'Modules'], contents),
    ...sections,
  ]);
}

/** @param {import('motes').ModuleDescriptor} module */
function section({ type, description, fields }) {
  const example = EXAMPLES[type];
  const entries = example && [...(example.before ?? []), { type, ...example.fields }];
  return [
    `### ${type}`,
    description,
    example && `\`\`\`json\n"modules": ${json(entries)}\n\`\`\``,
    example?.scene && `![The ${type} example](images/modules/${type}.jpg)`,
    fieldTable(fields),
    NOTES[type],
  ].filter(Boolean);
}
