// From an emitter's checked settings to the parameters that its kernels read.

import { toRgba } from '../checks/curves.js';
import type { StartColor, Value, Vector3 } from '../checks/types.js';
import { hashText, mix } from '../math/hash.js';
import { versine } from '../math/portable.js';
import type { ColumnNeed } from '../memory/columns.js';
import { Burst, Column, Draw, Order, Program, TABLE_CELLS } from '../memory/generated/layout.js';
import type { StreamName } from '../memory/streams.js';
import { Image, type Packed, packed } from '../memory/struct.js';
import { findBuiltIn } from '../modules/built-ins.js';
import { AFTER_MOVE, type Compiled, type ModuleStage, type Surroundings } from '../modules/descriptor.js';
import { constantOf, gradientTable, packValue, RADIANS_PER_DEGREE, unit } from '../modules/parameters.js';
import { defaultFrames, playsFlipbooks } from '../modules/texture-sheet.js';
import { Binder, type Wiring } from './binder.js';
import type { EmitterForms } from './check-effect.js';
import { cyclesInLoop, lastBirth, mostBirths, rateStretches } from './emission.js';
import { isBound } from './params.js';
import { placeParams } from './places.js';
import { compilePose, inheritsRotation } from './pose.js';
import { compileStrips } from './strips.js';
import type { CheckedEmitter, ModuleSettings } from './types.js';

export interface CompiledEmitter {
  readonly program: Image;
  /** What each parameter changes in it, by index. */
  readonly wirings: readonly (Wiring | undefined)[];
  /** The optional columns that its modules need. */
  readonly columns: readonly ColumnNeed[];
  /** Which of `scale` and `orientation` it has. */
  readonly poseStreams: readonly StreamName[];
  /** Its births never end. */
  readonly isEndless: boolean;
  /** A bit for each column that differs between particles. */
  readonly varying: number;
  /** The one value of each other column, by column. */
  readonly constants: readonly (number | undefined)[];
}

type Operation = Compiled & { readonly stage: ModuleStage; readonly salt: number };

type Place = ModuleStage | 'aim' | 'birth' | 'move';

const ORDERS = { none: Order.none, depth: Order.nearest, oldest: Order.oldest, newest: Order.newest };

/** The settings that a `Draw` samples. */
const DRAWS = [
  ['lifetime', Draw.lifetime],
  ['speed', Draw.speed],
  ['size', Draw.size],
  ['rotation', Draw.rotation],
  ['angularVelocity', Draw.angularVelocity],
  ['color', Draw.color],
] as const;

/** Checked modules never change, so an edit compiles only those that it has replaced. */
const compiledModules = /* @__PURE__ */ new WeakMap<
  object,
  { surroundings: Surroundings; operation: Operation; binder: Binder }
>();

/** Room in a program, which the kernels fill. */
const BLANK_PALETTE = /* @__PURE__ */ new Uint32Array(TABLE_CELLS);

const same = <T>(value: T) => value;

const turnAfterMove = ({ afterMove }: Operation) => (afterMove ? AFTER_MOVE.indexOf(afterMove) : -1);

const packAngle = (value: Value) => packValue(value, RADIANS_PER_DEGREE);

const fixedValueOf = (value: Value) => (isBound(value) ? undefined : constantOf(value));

export function compileEmitter({ template: emitter, foreseen }: EmitterForms, flat: boolean): CompiledEmitter {
  const binder = new Binder();
  const operations = compileModules(emitter, flat, binder);
  const shape = compilePose(foreseen, emitter, binder);
  const chain = (place: Place) => link(operations.filter((operation) => runsIn(operation, place)));
  for (const step of shape.steps) operations.push({ ...step, stage: 'rotation', salt: 0 });
  const writing = (what: Compiled['writes']) => operations.filter((operation) => operation.writes === what);

  const { direction, lifetime, duration, spread } = emitter;
  const color = packStartColor(emitter.color, binder);
  const hasOneColor =
    !isBound(emitter.color) && !color.colorTable && color.colorLow.every((part, i) => part === color.colorHigh[i]);
  const tints = writing('color');
  const soleGradient = hasOneColor && tints.length === 1 ? tints[0].gradientByAge : undefined;
  const stretches = rateStretches(foreseen);
  const last = lastBirth(foreseen, stretches);
  const { mode, stretch, stretchBySize, sort, pivot } = emitter.render;
  const streak = mode === 'stretched' ? stretch * (0.5 + Math.abs(pivot[0])) : 0;
  const grown = (start: number) => operations.reduce((reach, { growth = 1 }) => reach * growth, start);
  const strips = compileStrips(foreseen);

  const program = packed(Program, {
    colorLow: color.colorLow,
    colorHigh: color.colorHigh,
    colorTable: color.colorTable,
    acceleration: binder.slot('acceleration', emitter.acceleration, same),
    shared: undefined,
    boundDraws: DRAWS.reduce((bits, [name, draw]) => bits | (Number(isBound(emitter[name])) << draw), 0),
    spawnsAlone:
      isBound(emitter.position) ||
      isBound(direction) ||
      isBound(spread) ||
      emitter.modules.some((each) => each.enabled && findBuiltIn(each.type)?.stage === 'shape' && isBound(each)),
    position: binder.slot('position', emitter.position, same),
    direction: binder.slot('direction', direction, (way) => packDirection(way, flat)),
    duration,
    lastBirth: last,
    rateOverDistance: binder.slot('rateOverDistance', emitter.rateOverDistance, same),
    rates: binder.slot('rates', emitter.rate, (rate) => rateStretches({ rate, duration })),
    rateCount: stretches.length / 2,
    bursts: emitter.bursts.reduceRight<Packed | undefined>(
      (next, burst) =>
        packed(Burst, {
          ...burst,
          count: mostBirths(burst),
          range: typeof burst.count === 'number' ? undefined : packValue(burst.count),
          cycles: cyclesInLoop(burst, duration),
          next,
        }),
      undefined,
    ),
    shapes: chain('shape'),
    aimers: chain('aim'),
    launchers: chain('birth'),
    forces: chain('force'),
    movers: chain('move'),
    collisions: chain('collision'),
    afterMove: link(
      operations.filter(({ afterMove }) => afterMove).sort((a, b) => turnAfterMove(a) - turnAfterMove(b)),
    ),
    rotations: chain('rotation'),
    looks: chain('appearance'),
    soleGradient,
    trail: strips.trail,
    ribbon: strips.ribbon,
    palette: soleGradient && BLANK_PALETTE,
    reachBySize: grown(shape.reach),
    reachBySpeed: stretchBySize ? 0 : streak,
    reachByBoth: stretchBySize ? grown(streak) : 0,
    pose: shape.pose,
    order: ORDERS[sort],
    drag: binder.slot('drag', emitter.drag, same),
    angularDrag: binder.slot('angularDrag', emitter.angularDrag, same),
    spread: binder.slot('spread', spread, (angle) => angle / 360),
    spreadCap: binder.slot('spreadCap', spread, (angle) => versine(angle * RADIANS_PER_DEGREE)),
    inheritVelocity: binder.slot('inheritVelocity', emitter.inheritVelocity, same),
    lifetime: binder.slot('lifetime', lifetime, (life) => packValue(life === 'forever' ? 1 : life)),
    speed: binder.slot('speed', emitter.speed, (speed) => packValue(speed)),
    size: binder.slot('size', emitter.size, (size) => packValue(size)),
    rotation: binder.slot('rotation', emitter.rotation, packAngle),
    angularVelocity: binder.slot('angularVelocity', emitter.angularVelocity, packAngle),
    immortal: lifetime === 'forever',
    loops: emitter.loop,
    resetsSeed: emitter.resetSeedOnLoop,
    local: emitter.space === 'local',
    flat,
    followsWind: emitter.followWind,
    outward: direction === 'outward',
    weighsDirections: writing('speed').length > 0,
    shapeNormals: writing('normals').length > 0,
    spacesEvenly: operations.some(({ parameters }) => parameters.values.evenlySpaced),
    animatesFrames: writing('frame').length > 0,
  });

  const constants: (number | undefined)[] = [];
  constants[Column.size] = fixedValueOf(emitter.size);
  for (let channel = 0; channel < 4; channel++)
    constants[Column.colorR + channel] = hasOneColor ? color.colorLow[channel] : undefined;
  const spin = fixedValueOf(emitter.angularVelocity);
  const slowsSpin = operations.some(({ parameters: { values } }) => values.stick || values.spinExponent);
  const spinChanges = emitter.angularDrag !== 0 || inheritsRotation(emitter) || (slowsSpin && spin !== 0);
  constants[Column.angularVelocity] = spinChanges ? undefined : spin;
  const turns = constants[Column.angularVelocity] !== 0 || writing('rotation').length > 0;
  constants[Column.rotation] = turns ? undefined : fixedValueOf(emitter.rotation);
  constants[Column.tag] = 0;
  let varying = 0;
  for (let column = 0; column < Column.spare; column++) if (constants[column] === undefined) varying |= 1 << column;

  const columns = new Map<string, ColumnNeed>();
  for (const part of [shape, ...operations, strips])
    for (const need of part.columns ?? []) columns.set(need.name, need);
  const isEndless = emitter.enabled && last === Number.POSITIVE_INFINITY;
  const image = new Image(program, binder.ownParts);
  return {
    program: image,
    wirings: binder.wire(image),
    columns: [...columns.values()],
    isEndless,
    varying,
    constants,
    poseStreams: shape.streams,
  };
}

function link(operations: readonly Operation[]): Packed | undefined {
  return operations.reduceRight<Packed | undefined>(
    (next, { parameters, salt }) => ({ struct: parameters.struct, values: parameters.values, salt, next }),
    undefined,
  );
}

function runsIn({ stage, afterMove, atBirth, aims, moves }: Operation, place: Place): boolean {
  if (afterMove && stage !== 'force') return false;
  if (place === 'birth') return Boolean(atBirth);
  if (place === 'move') return moves !== undefined;
  return !atBirth && moves !== 'only' && place === (aims ? 'aim' : stage);
}

function compileModules(emitter: CheckedEmitter, flat: boolean, binder: Binder): Operation[] {
  const { modules, render } = emitter;
  const textures = typeof render.texture === 'object' ? Math.max(1, render.texture.length) : 1;
  const local = emitter.space === 'local';
  const operations: Operation[] = [];
  for (let index = 0; index < modules.length; index++) {
    const module = modules[index];
    // By type rather than by place, so that adding another module leaves this one's random numbers alone.
    let earlier = 0;
    for (let at = 0; at < index; at++) if (modules[at].type === module.type) earlier++;
    const operation = compileModule(module, { earlier, flat, textures, local, render }, binder);
    if (operation) operations.push(operation);
  }
  if ((textures > 1 || playsFlipbooks(render)) && !operations.some((operation) => operation.writes === 'frame')) {
    operations.push({
      ...defaultFrames({ flat, textures, local, render }, emitter.lifetime === 'forever'),
      stage: 'appearance',
      salt: hashText('texture'),
    });
  }
  return operations;
}

function compileModule(module: ModuleSettings, surroundings: Surroundings, binder: Binder): Operation | undefined {
  let known = compiledModules.get(module);
  if (!known || !areSame(known.surroundings, surroundings)) {
    const { stage, compile } = findBuiltIn(module.type) ?? {};
    if (!module.enabled || !stage || !compile) return undefined;
    const own = new Binder();
    const isPlaced = placeParams(module).length > 0;
    const compiled = own.bind(module, (fields) => compile(fields, { isPlaced, ...surroundings }) as Compiled);
    const salt = mix(hashText(module.type), surroundings.earlier);
    known = { surroundings, operation: { stage, salt, ...compiled }, binder: own };
    compiledModules.set(module, known);
  }
  binder.absorb(known.binder);
  // Most sub-emitters have no kernel.
  return known.operation.parameters && known.operation;
}

function areSame(a: Surroundings, b: Surroundings): boolean {
  const isPlacedAlike = a.earlier === b.earlier && a.flat === b.flat && a.local === b.local;
  return isPlacedAlike && (a.render === b.render || JSON.stringify(a.render) === JSON.stringify(b.render));
}

/** A parameter may point along z in two dimensions, where that is no direction. */
function packDirection(direction: CheckedEmitter['direction'], flat: boolean): Vector3 {
  if (direction === 'outward' || (flat && direction[0] === 0 && direction[1] === 0)) return [0, 1, 0];
  return unit(flat ? [direction[0], direction[1], 0] : direction);
}

function packStartColor(color: StartColor, binder: Binder) {
  if (typeof color === 'object' && 'gradient' in color) {
    return { colorLow: [1, 1, 1, 1], colorHigh: [1, 1, 1, 1], colorTable: gradientTable(color.gradient) };
  }
  const { min, max } = typeof color === 'object' && 'min' in color ? color : { min: color, max: color };
  return {
    colorLow: binder.slot('colorLow', min, toRgba),
    colorHigh: binder.slot('colorHigh', max, toRgba),
    colorTable: undefined,
  };
}
