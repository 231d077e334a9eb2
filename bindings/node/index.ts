/**
 * The `motes` command as functions: run, sweep, render and check effects in Node.
 *
 * @packageDocumentation
 */

export { type CheckOptions, checkFiles, type FileReport } from './check/check-files.js';
export type { SceneCollider, SceneDefinition } from './level/load-level.js';
export type { ImageFormat, RenderOptions } from './render/options.js';
export { type RenderSummary, renderEffect } from './render/render-effect.js';
export { type RunOptions, type RunSummary, runEffect } from './run/run-effect.js';
export type { BatchOptions, EffectSource, SimulationOptions } from './scene/batch-options.js';
export { type LoadOptions, loadEffect } from './scene/load-effect.js';
export type { Measure, MeasuredCollision, MeasuredDeath, RunRecord } from './scene/own-measure.js';
export { loadPlugins, type Plugins } from './scene/plugins.js';
export { type SweepOptions, type SweepRow, type SweepSummary, sweepEffect } from './sweep/sweep-effect.js';
export type { TableFormat } from './tables/table-writer.js';
