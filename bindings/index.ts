/**
 * The simulation: worlds, effects, their definitions and plugins. It draws nothing.
 *
 * @packageDocumentation
 */

export type { AddOptions } from './core/api/add-options.js';
export { type Attachment, type AttachmentFile, parseAttachments } from './core/api/attachments.js';
export type { Bounds } from './core/api/bounds.js';
export type { CollisionContext, CollisionProvider } from './core/api/collision-provider.js';
export {
  defineModule,
  type ModuleContext,
  type PluginDefinition,
  type PluginModule,
  type Random,
} from './core/api/define-module.js';
export { Effect } from './core/api/effect.js';
export { Emitter } from './core/api/emitter.js';
export { checkEffect, type EffectReport, type ParseOptions, parseEffect } from './core/api/parse.js';
export { Particles } from './core/api/particles.js';
export {
  type ImagePixels,
  type ImagePointOptions,
  type ImagePoints,
  pointsFromImage,
} from './core/api/points-from-image.js';
export { ParticleWorld, type WorldStats } from './core/api/world.js';
export type { WorldOptions } from './core/api/world-options.js';
export type { Matrix, Point } from './core/checks/arguments.js';
export { MotesError, type MotesErrorCode, type MotesErrorDetails } from './core/checks/errors.js';
export type { Field, FieldKind, FieldOptions, Fields } from './core/checks/fields.js';
export { sampleCurve, sampleGradient, toRgba } from './core/checks/samplers.js';
export type {
  Bindable,
  Binding,
  Color,
  Curve,
  Gradient,
  Interpolation,
  Rgba,
  StartColor,
  Value,
  Vector,
  Vector3,
} from './core/checks/types.js';
export { effectFields, emitterFields } from './core/definition/effect-fields.js';
export type {
  BurstDefinition,
  EffectDefinition,
  EmitterDefinition,
  EmitterSettings,
  ModuleDefinition,
  ModulePatch,
  ModuleSettings,
  ParamDefinition,
  PluginEntry,
  RenderSettings,
} from './core/definition/types.js';
export { type Flight, launchVelocity, predictMotion } from './core/math/predict.js';
export { transformPoint } from './core/math/transform-point.js';
export type { Strips } from './core/memory/own-strips.js';
export { builtInModules } from './core/modules/built-ins.js';
export type { ModuleDescriptor, ModuleStage } from './core/modules/descriptor.js';
export { type CurveSampler, field, type GradientSampler } from './core/modules/plugin-fields.js';
export type { EmitOptions } from './core/runtime/emit-options.js';
export { type BirthEvents, type CollisionEvents, DeathCause, type DeathEvents } from './core/runtime/events.js';
export type { InstanceOptions, Instances } from './core/runtime/instances.js';
export type { Unsubscribe } from './core/runtime/listeners.js';
export type { ProfiledStage } from './core/runtime/profiler.js';
export type { ParamInput, ParamValue } from './core/runtime/steering.js';
