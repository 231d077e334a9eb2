import { airResistance } from './air-resistance.js';
import { attractor } from './attractor.js';
import { box } from './box.js';
import { circle } from './circle.js';
import { collision } from './collision.js';
import { colorBySpeed } from './color-by-speed.js';
import { colorOverLife } from './color-over-life.js';
import { cone } from './cone.js';
import { cylinder } from './cylinder.js';
import type { BuiltInModule, ModuleDescriptor } from './descriptor.js';
import { faceVelocity } from './face-velocity.js';
import { force } from './force.js';
import { galaxy } from './galaxy.js';
import { grid } from './grid.js';
import { homing } from './homing.js';
import { killZone } from './kill-zone.js';
import { launchAngle } from './launch-angle.js';
import { launchRange } from './launch-range.js';
import { line } from './line.js';
import { mesh } from './mesh.js';
import { noise } from './noise.js';
import { nozzle } from './nozzle.js';
import { orbit } from './orbit.js';
import { path } from './path.js';
import { rotationBySpeed } from './rotation-by-speed.js';
import { shapeFill } from './shape-fill.js';
import { shapeTransform } from './shape-transform.js';
import { sizeBySpeed } from './size-by-speed.js';
import { sizeOverLife } from './size-over-life.js';
import { speedLimit } from './speed-limit.js';
import { speedOverLife } from './speed-over-life.js';
import { sphere } from './sphere.js';
import { spinOverLife } from './spin-over-life.js';
import { subEmitter } from './sub-emitter.js';
import { textureSheet } from './texture-sheet.js';
import { trail } from './trail.js';
import { velocityOverLife } from './velocity-over-life.js';
import { vortex } from './vortex.js';
import { wrap } from './wrap.js';

/** The table of built-in modules, in the order that menus and the manual list them. */
export const BUILT_INS = [
  sphere,
  box,
  circle,
  cylinder,
  cone,
  line,
  grid,
  mesh,
  galaxy,
  shapeFill,
  shapeTransform,
  launchAngle,
  launchRange,
  nozzle,
  force,
  airResistance,
  attractor,
  homing,
  vortex,
  orbit,
  noise,
  speedLimit,
  speedOverLife,
  velocityOverLife,
  path,
  collision,
  killZone,
  wrap,
  faceVelocity,
  rotationBySpeed,
  spinOverLife,
  sizeOverLife,
  colorOverLife,
  sizeBySpeed,
  colorBySpeed,
  textureSheet,
  trail,
  subEmitter,
] as const;

/** The descriptor of every built-in module, for editors and reference pages. */
export const builtInModules: readonly ModuleDescriptor[] = BUILT_INS;

const BY_TYPE = /* @__PURE__ */ new Map(/* @__PURE__ */ builtInModules.map((module) => [module.type, module]));

export function findBuiltIn(type: string): BuiltInModule | undefined {
  return BY_TYPE.get(type) as BuiltInModule | undefined;
}
