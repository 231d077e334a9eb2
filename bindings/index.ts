export { type Attachment, type AttachmentFile, parseAttachments } from './definition/attachments.js';
export { effectFields, emitterFields } from './definition/effect-fields.js';
export { checkEffect, type EffectReport, type ParseOptions, parseEffect } from './definition/parse.js';
export type {
  BurstDefinition,
  EffectDefinition,
  EmitterDefinition,
  EmitterSettings,
  ModuleDefinition,
  ModuleSettings,
  PluginEntry,
  RenderSettings,
} from './definition/types.js';
export { MotesError, type MotesErrorCode, type MotesErrorDetails } from './errors.js';
export type { Matrix, Point } from './format/arguments.js';
export type { Field, FieldKind, FieldOptions, Fields } from './format/fields.js';
export { sampleCurve, sampleGradient, toRgba } from './format/samplers.js';
export type {
  Color,
  Curve,
  Gradient,
  Interpolation,
  Rgba,
  StartColor,
  Value,
  Vector,
  Vector3,
} from './format/types.js';
export { type Flight, launchVelocity, predictMotion } from './math/predict.js';
export { transformPoint } from './math/transform-point.js';
export { builtInModules } from './modules/built-ins.js';
export type { ModuleDescriptor, ModuleStage } from './modules/descriptor.js';
export {
  defineModule,
  type ModuleContext,
  type PluginDefinition,
  type PluginModule,
  type Random,
} from './plugins/define-module.js';
export { type CurveSampler, field, type GradientSampler } from './plugins/field.js';
export type { EmitOptions } from './simulation/births.js';
export { Effect } from './simulation/effect.js';
export { type Bounds, Emitter } from './simulation/emitter.js';
export type { CollisionEvents, DeathEvents } from './simulation/events.js';
export type { InstanceOptions, Instances } from './simulation/instances.js';
export type { Unsubscribe } from './simulation/listeners.js';
export { Particles } from './simulation/particles.js';
export type { ProfiledStage } from './simulation/profiler.js';
export type { CollisionContext, CollisionProvider } from './simulation/providers.js';
export { type AddOptions, ParticleWorld, type WorldStats } from './simulation/world.js';
export type { WorldOptions } from './simulation/world-options.js';
