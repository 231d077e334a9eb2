// What PixiJS 7 lacks. Importing these by name would fail before the view could say which release it needs.
import * as pixi from 'pixi.js';
import { checkRelease, isOlder } from '../../render/engine-release.js';

export function checkPixi(): void {
  checkRelease('motes/pixi', 'PixiJS', pixi.VERSION, '8.7');
}

/** With WebGPU, older releases upload from the start of an array's buffer, which here is a whole WebAssembly memory. */
export function needsOwnArrays({ type }: pixi.Renderer): boolean {
  return type === RendererType.WEBGPU && IGNORES_OFFSETS;
}

const IGNORES_OFFSETS = /* @__PURE__ */ isOlder(pixi.VERSION, '8.20');

export const BufferImageSource = pixi.BufferImageSource;
export const BufferUsage = pixi.BufferUsage;
export const GlProgram = pixi.GlProgram;
export type GlProgram = pixi.GlProgram;
export const GpuProgram = pixi.GpuProgram;
export type GpuProgram = pixi.GpuProgram;
export const ImageSource = pixi.ImageSource;
export const RendererType = pixi.RendererType;
/** A class extends it as soon as the module loads. */
export const RenderContainer = pixi.RenderContainer ?? pixi.Container;
