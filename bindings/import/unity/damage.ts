// YAML that is cut short is usually still YAML, so a loss shows only in what should have come next.
import { MotesError } from '../../index.js';
import type { UnityDocument } from './documents.js';

/** Something that Unity writes near the end of each. */
const ENDINGS: Readonly<Record<string, RegExp>> = {
  GameObject: /m_IsActive: \d/,
  Transform: /m_Father:/,
  RectTransform: /m_Pivot:/,
  ParticleSystem:
    /vectorLabel1_3:|subEmitterDeath|colorOverTrail:(?!.*CustomDataModule).*m_NumAlphaKeys|vector1_3:.*m_PostInfinity/s,
  ParticleSystemRenderer: /m_Mesh:/,
  PrefabInstance: /m_SourcePrefab:/,
};

const OWNED = /^ +(?:- (?:\w+: )?|m_Father: |m_GameObject: )\{fileID: (-?[1-9]\d*)\}/gm;

export function checkWhole(documents: readonly UnityDocument[]): void {
  const last = documents.at(-1);
  if (!last?.type) throw cutShort('it ends before an object');
  if (!last.isStripped && last.text.includes('m_ObjectHideFlags') && ENDINGS[last.type]?.test(last.text) === false)
    if (documents.some(({ text }) => text.includes('m_StaticEditorFlags')) || !last.text.endsWith('\n'))
      throw cutShort(`it ends in the middle of a ${last.type}`);

  const ids = new Set(documents.map(({ id }) => id));
  for (const { type, text, line } of documents) {
    if (!/^(GameObject|Transform|RectTransform|ParticleSystem)$/.test(type)) continue;
    // A system's lists name objects that it merely uses, which may have been deleted.
    const [, lost] =
      [...(type === 'ParticleSystem' ? text.slice(0, 400) : text).matchAll(OWNED)].find(([, id]) => !ids.has(id)) ?? [];
    if (lost) throw cutShort(`the ${type} at line ${line} needs the object ${lost}, which is not in it`);
  }
}

function cutShort(sign: string): MotesError {
  return new MotesError('syntax', `this Unity file is cut short or damaged: ${sign}.`);
}
