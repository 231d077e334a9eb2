// What the view could not draw as asked, said for as long as the effect still asks for it.
import type { MotesError } from '../../index.js';
import { lastGood } from '../model/document.js';
import { needsOf } from '../model/needs.js';
import { notify } from '../model/notices.js';

const TITLES = {
  textures: 'A texture could not be loaded',
  meshes: 'This mesh is left to your game',
  materials: 'This material is left to your game',
};

export function warnOfDrawing({ code, reason }: Pick<MotesError, 'code' | 'reason'>): void {
  const kind = code === 'missing-texture' ? 'textures' : code === 'missing-mesh' ? 'meshes' : 'materials';
  const isStillNamed = () => needsOf(lastGood.value)[kind].some((name) => reason.includes(name.slice(0, 80)));
  if (isStillNamed()) notify('warning', TITLES[kind], [reason], isStillNamed);
  else notify('warning', 'This is not drawn as asked', [reason], () => lastGood.value);
}

export function warnOfTexture(url: string): void {
  warnOfDrawing({ code: 'missing-texture', reason: `A disc is drawn in place of “${url.slice(0, 200)}”.` });
}
