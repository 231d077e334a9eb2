// The table of module kernels. A member of `Kernel` has the name of its parameter class.

import { Operation } from '../abi/program';
import { Tile } from '../abi/tile';
import { Path, setPathSpeed } from '../motion/path';
import { keepHeading, tumble } from '../pose/step';
import { AirResistance, airResistance } from './forces/air-resistance';
import { Attractor, attractor } from './forces/attractor';
import { Force, force } from './forces/force';
import { Homing, homing } from './forces/homing';
import { Noise, noise } from './forces/noise';
import { SpeedLimit, speedLimit } from './forces/speed-limit';
import { SpeedOverLife, speedOverLife } from './forces/speed-over-life';
import { Vortex, vortex } from './forces/vortex';
import { ColorBySpeed, colorBySpeed } from './looks/color-by-speed';
import { ColorOverLife, colorOverLife } from './looks/color-over-life';
import { SizeBySpeed, sizeBySpeed } from './looks/size-by-speed';
import { SizeOverLife, sizeOverLife } from './looks/size-over-life';
import { TextureSheet, textureSheet } from './looks/texture-sheet';
import { FaceVelocity, faceVelocity } from './rotation/face-velocity';
import { RotationBySpeed, rotationBySpeed } from './rotation/rotation-by-speed';
import { SpinOverLife, spinOverLife } from './rotation/spin-over-life';
import { Box, box } from './shapes/box';
import { Circle, circle } from './shapes/circle';
import { Cone, cone } from './shapes/cone';
import { Galaxy, galaxy } from './shapes/galaxy';
import { Grid, grid } from './shapes/grid';
import { LaunchRange, launchRange } from './shapes/launch-range';
import { Mesh, mesh } from './shapes/mesh';
import { Nozzle, nozzle } from './shapes/nozzle';
import { ShapeFill, shapeFill } from './shapes/shape-fill';
import { Sphere, sphere } from './shapes/sphere';
import { Turn, turn } from './shapes/turn';

export enum Kernel {
  Box,
  Circle,
  Cone,
  Galaxy,
  Grid,
  LaunchRange,
  Mesh,
  Nozzle,
  ShapeFill,
  Sphere,
  Turn,
  AirResistance,
  Attractor,
  Force,
  Homing,
  Noise,
  Path,
  SpeedLimit,
  SpeedOverLife,
  Vortex,
  FaceVelocity,
  RotationBySpeed,
  SpinOverLife,
  ColorBySpeed,
  ColorOverLife,
  SizeBySpeed,
  SizeOverLife,
  TextureSheet,
  Tumble,
  KeepHeading,
  /** Has no row below: the step reads its parameters itself. */
  Collision,
  // These run only in after-move.ts.
  KillZone,
  Trace,
  Wrap,
  /** Nor have these: `motion/movement.ts` runs them. */
  Orbit,
  VelocityOverLife,
}

/** @inline */
export function runOperations(first: Operation | null, tile: Tile): void {
  let operation = first;
  while (operation) {
    run(operation, tile);
    operation = operation.next;
  }
}

function run(operation: Operation, tile: Tile): void {
  switch (operation.kernel) {
    case Kernel.Box:
      box(changetype<Box>(operation), tile);
      break;
    case Kernel.Circle:
      circle(changetype<Circle>(operation), tile);
      break;
    case Kernel.Cone:
      cone(changetype<Cone>(operation), tile);
      break;
    case Kernel.Galaxy:
      galaxy(changetype<Galaxy>(operation), tile);
      break;
    case Kernel.Grid:
      grid(changetype<Grid>(operation), tile);
      break;
    case Kernel.LaunchRange:
      launchRange(changetype<LaunchRange>(operation), tile);
      break;
    case Kernel.Nozzle:
      nozzle(changetype<Nozzle>(operation), tile);
      break;
    case Kernel.ShapeFill:
      shapeFill(changetype<ShapeFill>(operation), tile);
      break;
    case Kernel.Mesh:
      mesh(changetype<Mesh>(operation), tile);
      break;
    case Kernel.Sphere:
      sphere(changetype<Sphere>(operation), tile);
      break;
    case Kernel.Turn:
      turn(changetype<Turn>(operation), tile);
      break;
    case Kernel.AirResistance:
      airResistance(changetype<AirResistance>(operation), tile, false);
      break;
    case Kernel.Homing:
      homing(changetype<Homing>(operation), tile, false);
      break;
    case Kernel.Attractor:
      attractor(changetype<Attractor>(operation), tile);
      break;
    case Kernel.Force:
      force(changetype<Force>(operation), tile);
      break;
    case Kernel.Noise:
      noise(changetype<Noise>(operation), tile);
      break;
    case Kernel.Path:
      setPathSpeed(changetype<Path>(operation), tile);
      break;
    case Kernel.SpeedLimit:
      speedLimit(changetype<SpeedLimit>(operation), tile);
      break;
    case Kernel.SpeedOverLife:
      speedOverLife(changetype<SpeedOverLife>(operation), tile);
      break;
    case Kernel.Vortex:
      vortex(changetype<Vortex>(operation), tile);
      break;
    case Kernel.FaceVelocity:
      faceVelocity(changetype<FaceVelocity>(operation), tile);
      break;
    case Kernel.RotationBySpeed:
      rotationBySpeed(changetype<RotationBySpeed>(operation), tile);
      break;
    case Kernel.SpinOverLife:
      spinOverLife(changetype<SpinOverLife>(operation), tile);
      break;
    case Kernel.Tumble:
      tumble(tile);
      break;
    case Kernel.KeepHeading:
      keepHeading(tile);
      break;
    case Kernel.ColorBySpeed:
      colorBySpeed(changetype<ColorBySpeed>(operation), tile);
      break;
    case Kernel.ColorOverLife:
      colorOverLife(changetype<ColorOverLife>(operation), tile);
      break;
    case Kernel.SizeBySpeed:
      sizeBySpeed(changetype<SizeBySpeed>(operation), tile);
      break;
    case Kernel.SizeOverLife:
      sizeOverLife(changetype<SizeOverLife>(operation), tile);
      break;
    case Kernel.TextureSheet:
      textureSheet(changetype<TextureSheet>(operation), tile);
      break;
  }
}
