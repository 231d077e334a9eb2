// Module hooks that take Motes, and the three.js that it stands on, from another checkout.
// Presets are left alone, so that both builds play the same effects.
const REDIRECTED = /^(motes(?!\/presets)|three|three-mesh-bvh)(\/|$)/;

let parentURL = '';

/** @type {import('node:module').InitializeHook<string>} */
export const initialize = (manifest) => {
  parentURL = manifest;
};

/** @type {import('node:module').ResolveHook} */
export const resolve = (specifier, context, next) =>
  next(specifier, REDIRECTED.test(specifier) ? { ...context, parentURL } : context);
