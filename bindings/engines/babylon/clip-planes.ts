// Babylon.js gave these helpers capitals during release 8. Bundlers refuse a name that the installed one lacks.
import * as helpers from '@babylonjs/core/Materials/clipPlaneMaterialHelper.js';

function helper<Name extends keyof typeof helpers>(name: Name): (typeof helpers)[Name] {
  // biome-ignore lint/performance/noDynamicNamespaceImportAccess: that is what hides the name from a bundler.
  return helpers[name] ?? helpers[(name[0].toLowerCase() + name.slice(1)) as Name];
}

export const AddClipPlaneUniforms = helper('AddClipPlaneUniforms');
export const BindClipPlane = helper('BindClipPlane');
export const PrepareDefinesForClipPlanes = helper('PrepareDefinesForClipPlanes');
