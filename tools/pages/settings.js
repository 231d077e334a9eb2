// The page of an effect's settings, from the built package's descriptors.
import { effectFields, emitterFields } from 'motes';
import { FIELD_LEGEND, fieldTable } from './fields.js';
import { page } from './markdown.js';

export function settingsPage() {
  /** @type {[string, import('motes').Field | undefined][]} */
  const parts = [
    ['A burst', emitterFields.bursts.item],
    ['Render', emitterFields.render],
    ['A parameter', effectFields.params.item],
  ];
  return page('the descriptors in bindings/core/definition/', [
    '# Settings',
    'These are the keys of an effect file. [Built-in modules](modules.md) has those of each module.',
    FIELD_LEGEND,
    '## The effect',
    fieldTable(effectFields),
    '## An emitter',
    fieldTable(emitterFields),
    ...parts.flatMap(([title, part]) => [`## ${title}`, part?.description, fieldTable(part?.fields ?? {})]),
  ]);
}
