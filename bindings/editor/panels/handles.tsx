// Handles over the viewport. They are buttons, so they are as sharp as the page, and work from the keyboard too.
import { Matrix4, Plane, Raycaster, Vector2, Vector3 } from 'three';
import { model } from '../attachment/model.js';
import { snap, stepOf } from '../fields/numbers.js';
import { isBinding } from '../model/bindings.js';
import { editable, errors, shown } from '../model/document.js';
import { selected } from '../model/emitters.js';
import { getIn, pathText, setIn } from '../model/json.js';
import { tryParam } from '../model/params.js';
import { editSetting } from '../model/settings.js';
import { handled, leftTab, showsOutlines } from '../model/workspace.js';
import { arrowSteps, clamp, drag, shareOf } from '../ui/gestures.js';
import { flight } from '../viewport/flying.js';
import { type Grip, gripsOf, nearestAlong, type PlaceGrip, type SizeGrip } from '../viewport/grips.js';
import { point } from '../viewport/outlines.js';
import { isPlaying } from '../viewport/player.js';
import { hasColliders, isFlat } from '../viewport/preview.js';
import { obstacles } from '../viewport/props.js';
import { selectedSettings } from '../viewport/settings.js';
import { cellSize, type Sight, sight } from '../viewport/stage.js';

const ARROW_PIXELS = 56;
/** A size's handle keeps this clear of its centre, however small the size. */
const LEAST_PIXELS = 20;
/** However large the size, it keeps this far inside the viewport, and further from the tools at the top. */
const [EDGE_PIXELS, TOP_PIXELS] = [12, 52];
const AXES = ['x', 'y', 'z'];

interface HandleProps<Kind> {
  readonly grip: Kind;
  /** From the grip's own space to the world. */
  readonly matrix: Matrix4;
  readonly view: Sight;
  onChange(value: unknown): void;
}

export function Handles() {
  const isPlacingModel = model.value && !isFlat.value && leftTab.value === 'Attachment';
  const view = showsOutlines.value && editable.value && !isPlacingModel ? sight.value : undefined;
  if (!view) return null;
  // While the effect has an error, what plays may not be what the handles would edit.
  const emitter = errors.value.length > 0 || (flight.value && isPlaying.value) ? undefined : selectedSettings.value;
  const handles = [...(emitter ? gripsOf(emitter, isFlat.value).flatMap(ofEmitter) : []), ...ofObstacles()];
  const places = handles.filter(({ grip }) => 'place' in grip);
  const active = places.find(({ grip }) => pathText(grip.path).startsWith(handled.value)) ?? places[0];

  return (
    <div class="handles">
      {handles.map((handle) => {
        const { grip, onChange } = handle;
        const matrix = grip.isInWorld ? grip.matrix : view.frame.clone().multiply(grip.matrix);
        const shared = { matrix, view, onChange };
        const key = `${pathText(grip.path)} ${grip.label}`;
        return 'place' in grip ? (
          <Mover key={key} grip={grip} isActive={handle === active} {...shared} />
        ) : (
          <Sizer key={key} grip={grip} {...shared} />
        );
      })}
    </div>
  );
}

/** A place that is bound moves its parameter, on trial. A size that is bound is left to the parameter's slider. */
function ofEmitter(grip: Grip): { grip: Grip; onChange(value: unknown): void }[] {
  const path = ['emitters', selected.value, ...grip.path];
  const written = getIn(shown.value, path);
  if (isBinding(written)) return 'place' in grip ? [{ grip, onChange: (value) => tryParam(written.param, value) }] : [];
  // One point of a list that the file leaves out has to bring the others with it.
  const list = grip.path.length > 3 ? getIn(selectedSettings.value, grip.path.slice(0, -1)) : undefined;
  const onChange = (value: unknown) =>
    list && written === undefined
      ? editSetting(path.slice(0, -1), setIn(list, path.slice(-1), value))
      : editSetting(path, value);
  return [{ grip, onChange }];
}

function ofObstacles(): ReturnType<typeof ofEmitter> {
  return (hasColliders.value ? obstacles.value : []).map(({ name, place }, index) => ({
    grip: { label: `${name} position`, path: [name], matrix: new Matrix4(), isInWorld: true, place },
    onChange(value) {
      obstacles.value = setIn(obstacles.value, [index, 'place'], value) as never;
    },
  }));
}

function Mover({ grip, matrix, view, isActive, onChange }: HandleProps<PlaceGrip> & { isActive: boolean }) {
  const place = point(grip.place);
  const centre = place.clone().applyMatrix4(matrix);
  const at = pixelOf(centre, view);
  if (!at) return null;
  const axes = AXES.slice(0, isFlat.value ? 2 : 3);
  const moveTo = (next: Vector3) =>
    onChange(
      next
        .toArray()
        .slice(0, axes.length)
        .map((part, axis) => (part === place.getComponent(axis) ? part : rounded(part))),
    );
  const activate = () => {
    handled.value = pathText(grip.path);
  };

  function dragFreely(start: PointerEvent) {
    const plane = new Plane().setFromNormalAndCoplanarPoint(view.camera.getWorldDirection(new Vector3()), centre);
    const inverse = matrix.clone().invert();
    const pointAt = (event: PointerEvent) => {
      const { origin, direction } = rayOf(event, view);
      return origin
        .addScaledVector(direction, -plane.distanceToPoint(origin) / plane.normal.dot(direction))
        .applyMatrix4(inverse);
    };
    const from = pointAt(start);
    drag(start, (event) => moveTo(pointAt(event).sub(from).add(place)));
  }

  return (
    <>
      {isActive &&
        axes.map((name, axis) => {
          const unit = new Vector3().setComponent(axis, 1);
          const direction = alongWorld(unit, matrix);
          const way = screenWay(centre, direction, view);
          const moveBy = (distance: number) => moveTo(place.clone().addScaledVector(unit, distance));
          return (
            way && (
              <button
                key={name}
                type="button"
                class={`arrow prefix-${name}`}
                aria-label={`Drag ${grip.label} ${name}`}
                style={{ left: `${at.x}px`, top: `${at.y}px`, width: `${ARROW_PIXELS}px`, rotate: `${way.angle()}rad` }}
                {...sliding(centre, direction, view, moveBy)}
              />
            )
          );
        })}
      <button
        type="button"
        class={`handle ${isActive ? 'active' : ''} ${grip.isShape ? 'shape' : ''}`}
        aria-label={`Drag ${grip.label}`}
        data-tip={grip.label}
        style={{ left: `${at.x}px`, top: `${at.y}px` }}
        onClick={activate}
        onPointerDown={(event) => {
          activate();
          dragFreely(event);
        }}
      />
    </>
  );
}

function Sizer({ grip, matrix, view, onChange }: HandleProps<SizeGrip>) {
  const origin = new Vector3().applyMatrix4(matrix);
  const direction = alongWorld(grip.direction, matrix);
  const held = origin.clone().addScaledVector(direction, grip.length);
  const [centre, tip, way] = [pixelOf(origin, view), pixelOf(held, view), screenWay(origin, direction, view)];
  if (!centre || !way) return null;
  const pixels = Math.min(tip?.distanceTo(centre) ?? Infinity, roomAlong(centre, way, view));
  if (pixels === Infinity) return null;
  const at = centre.addScaledVector(way, Math.max(pixels, LEAST_PIXELS));
  // A galaxy's axis or a grid's spacing is held at many times its own length, so it needs finer steps.
  const leverage = Math.max(grip.direction.length(), 1);
  const growBy = (distance: number) =>
    onChange(grip.toValue(clamp(rounded(grip.length + distance, leverage), grip.least, grip.most)));
  return (
    <button
      type="button"
      class={`handle size ${grip.isShape ? 'shape' : ''}`}
      aria-label={`Drag ${grip.label}`}
      data-tip={grip.label}
      style={{ left: `${at.x}px`, top: `${at.y}px` }}
      {...sliding(held, direction, view, growBy, leverage)}
    />
  );
}

/** Attributes for a handle that goes along one line, by the pointer or the arrow keys. */
function sliding(origin: Vector3, direction: Vector3, view: Sight, onSlide: (distance: number) => void, leverage = 1) {
  return {
    onPointerDown(start: PointerEvent) {
      const from = nearestAlong(origin, direction, rayOf(start, view));
      drag(start, (event) => {
        const to = nearestAlong(origin, direction, rayOf(event, view));
        if (from !== undefined && to !== undefined) onSlide(to - from);
      });
    },
    onKeyDown(event: KeyboardEvent) {
      const steps = arrowSteps(event);
      if (steps) onSlide((steps * cellSize.value) / 10 / leverage);
    },
  };
}

/** To a hundredth of the grid's cell, which is about a pixel. */
const rounded = (value: number, leverage = 1) => snap(value, stepOf([0, (cellSize.value * 1.01) / leverage])) + 0;

const alongWorld = (direction: Vector3, matrix: Matrix4) =>
  direction.clone().applyMatrix4(matrix).sub(new Vector3().applyMatrix4(matrix));

/** Undefined behind the camera. */
function pixelOf(place: Vector3, { camera, width, height }: Sight): Vector2 | undefined {
  const { x, y, z } = place.clone().project(camera);
  return Math.abs(z) <= 1 ? new Vector2(((x + 1) * width) / 2, ((1 - y) * height) / 2) : undefined;
}

/** The pixels from a point to the viewport's margin, going one way. There is no limit from outside it. */
function roomAlong(from: Vector2, way: Vector2, { width, height }: Sight): number {
  const [low, high] = [new Vector2(EDGE_PIXELS, TOP_PIXELS), new Vector2(width, height).subScalar(EDGE_PIXELS)];
  if (!from.clone().clamp(low, high).equals(from)) return Infinity;
  const room = (axis: 'x' | 'y') => Math.abs(((way[axis] > 0 ? high : low)[axis] - from[axis]) / way[axis]);
  return Math.min(room('x'), room('y'));
}

/** Which way a direction runs on the screen. Undefined when it is seen end on. */
function screenWay(origin: Vector3, direction: Vector3, view: Sight): Vector2 | undefined {
  const ahead = origin.clone().addScaledVector(direction.clone().normalize(), cellSize.value / 10);
  const [from, to] = [pixelOf(origin, view), pixelOf(ahead, view)];
  return from && to && to.distanceTo(from) > 1e-3 ? to.sub(from).normalize() : undefined;
}

function rayOf(event: MouseEvent, { camera }: Sight) {
  const [x, y] = shareOf(document.querySelector('.handles') as Element, event);
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), camera);
  return caster.ray;
}
