// What it takes to bundle libraries that were written for Node alone.
import { builtinModules } from 'node:module';

/** Tinypool starts its threads from `entry/worker.js`, beside its own file. */
export const LIBRARY_ENTRIES = {
  'sweep-pool': 'node_modules/tinypool/dist/index.js',
  'entry/worker': 'node_modules/tinypool/dist/entry/worker.js',
};

/**
 * An ES module has no `require`, so a CommonJS library gets each of Node's own modules through an import.
 *
 * @type {import('esbuild').Plugin}
 */
export const requireBuiltins = {
  name: 'require-builtins',
  setup(build) {
    build.onResolve({ filter: new RegExp(`^(node:)?(${builtinModules.join('|')})$`) }, ({ path, kind }) =>
      kind === 'require-call' ? { path: path.replace(/^node:/, ''), namespace: 'builtin' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `import builtin from 'node:${path}'; module.exports = builtin;`,
    }));
  },
};
