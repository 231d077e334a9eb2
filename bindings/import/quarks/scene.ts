// Finds the emitters in a tree of three.js objects.
import { MotesError } from '../../index.js';
import { compose, type Frame, ORIGIN } from '../toolkit/frame.js';
import { unique } from '../toolkit/names.js';
import { fromEuler, fromQuaternion } from '../toolkit/rotations.js';
import type { Source } from '../toolkit/source.js';

export interface Node {
  readonly ps: Source;
  readonly uuid: string;
  readonly name: string;
  /** Its axes have the lengths of its scale. */
  readonly frame: Frame;
  readonly isVisible: boolean;
  readonly delay: number;
}

const CONTAINERS = ['ParticleEmitter', 'Group', 'Object3D', 'Scene', 'Bone', 'QuarksPrefab'];

export function checkVersion(source: Source, newest: number): void {
  if (Number.parseInt(String(source.value), 10) > newest) {
    const reason = `version ${source.value} is newer than Motes reads, which is up to ${newest}.x.`;
    throw new MotesError('unsupported-version', reason, { path: source.path });
  }
}

export function readScene(file: Source): Node[] {
  checkVersion(file.get('metadata').get('version'), 4);
  const nodes: Node[] = [];
  const names = new Set<string>();
  const cues = new Map<string, Source>();
  const visit = (object: Source, outer: Frame, outerName: string) => {
    const frame = compose(outer, readFrame(object));
    const name = object.get('name').text('') || outerName;
    const type = object.get('type');
    if (!type.oneOf(CONTAINERS, 'Object3D')) object.drop(`a ${type.text()} is no emitter, so it is left out.`);
    if (object.get('animations').optionalItems().length > 0)
      object.get('animations').drop('animations of objects are left out.');
    for (const cue of object.get('animationData').optionalItems()) {
      const target = cue.get('targetUUID').text('');
      if (cue.get('type').text('') === 'ps' && !cues.has(target)) cues.set(target, cue);
      else cue.drop("of a prefab's timeline, only each emitter's first start is kept.");
    }
    if (object.has('ps')) {
      const [ps, uuid] = [object.get('ps'), object.get('uuid').text('')];
      const isVisible = object.get('visible').boolean(true);
      nodes.push({ ps, uuid, name: unique(name, names), frame, isVisible, delay: delayOf(cues.get(uuid), ps) });
    } else if (type.oneOf(['ParticleEmitter'], '')) object.get('ps').refuse('the settings of a particle system');
    for (const child of object.get('children').optionalItems()) visit(child, frame, name);
  };
  if (!file.has('object')) file.get('object').refuse('a three.js object that holds emitters');
  visit(file.get('object'), ORIGIN, 'emitter');
  return nodes;
}

function delayOf(cue: Source | undefined, ps: Source): number {
  if (!cue) return 0;
  if (ps.get('looping').boolean(true) || cue.get('duration').number(0) < ps.get('duration').number(1))
    cue.get('duration').drop('the emitter keeps its own duration. Call effect.stop() to end it sooner.');
  return cue.get('startTime').number(0, 0);
}

function readFrame(object: Source): Frame {
  if (object.has('matrix')) {
    const matrix = object.get('matrix').numbers([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    return { position: matrix.slice(12, 15), axes: [0, 4, 8].map((at) => matrix.slice(at, at + 3)) };
  }
  const scale = object.get('scale').numbers([1, 1, 1]);
  const axes = object.has('quaternion')
    ? fromQuaternion(object.get('quaternion').numbers([0, 0, 0, 1]))
    : fromEuler(object.get('rotation').numbers([0, 0, 0]), object.get('rotation').optionalItems()[3]?.text());
  return {
    position: object.get('position').numbers([0, 0, 0]),
    axes: axes.map((axis, i) => axis.map((part) => part * scale[i])),
  };
}

/** The entry of one of the file's lists that has this uuid. */
export function lookUp(file: Source, list: string, uuid: Source): Source | undefined {
  const found = file
    .get(list)
    .optionalItems()
    .find((entry) => entry.get('uuid').text('') === uuid.text(''));
  if (!found) uuid.drop(`the file's ${list} do not hold it.`);
  return found;
}
