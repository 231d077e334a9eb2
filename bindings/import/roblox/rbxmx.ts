// Gathers the emitters of a Roblox model into one effect.
import { type EmitterDefinition, MotesError } from '../../index.js';
import { axisAndAngle, compose, type Frame, ORIGIN, relativeTo } from '../toolkit/frame.js';
import { unique } from '../toolkit/names.js';
import { checkEmitterCount, finish, type Imported } from '../toolkit/result.js';
import { Source } from '../toolkit/source.js';
import { convertEmitter, type RobloxOptions, readParentSize, warnOfUnread } from './from-roblox.js';
import type { Parent } from './launch.js';
import { readVector } from './values.js';
import { countItems, type Instance, readInstances } from './xml.js';

/** An emitter's parent, in the model's frame. */
interface Holder extends Parent {
  /** The part that it is or belongs to. */
  readonly part?: { readonly frame: Frame; readonly source: Source };
}

const PART = /Part$|Operation$|Seat$|^SpawnLocation$/;
const ATTACHMENT = /^(Attachment|Bone)$/;
const GROUP = /^(Model|Folder|Workspace)$/;

export function fromRbxmx(text: string, options: RobloxOptions): Imported {
  const warnings: MotesError[] = [];
  const loose: Holder = { frame: ORIGIN, size: readParentSize(options, warnings) };
  const found: { name: string; properties: Source; holder: Holder }[] = [];
  const leftOut = new Map<string, Source[]>();

  function visit({ className, properties, children }: Instance, path: string, holder: Holder): void {
    const name = String(properties.Name || className);
    const source = new Source(properties, path ? `${path}.${name}` : name, warnings, true);
    const before = found.length;
    if (className === 'ParticleEmitter') found.push({ name, properties: source, holder });
    for (const child of children) visit(child, source.path, asHolder(className, source, holder) ?? loose);
    if (found.length > before || ATTACHMENT.test(className) || GROUP.test(className)) return;
    if (!leftOut.get(className)?.push(source)) leftOut.set(className, [source]);
  }

  checkEmitterCount(countItems(text, 'ParticleEmitter'));
  const roots = readInstances(text);
  for (const root of roots) visit(root, '', loose);
  if (found.length === 0) throw new MotesError('missing-value', 'this model has no ParticleEmitter in it.');

  const anchor = found.find(({ holder }) => holder.part)?.holder.part;
  if (anchor && axisAndAngle(anchor.frame.axes))
    anchor.source.drop(
      "the effect is in this part's own frame. Give the effect the part's rotation to see it as saved.",
    );
  const emitters: EmitterDefinition[] = [];
  const names = new Set<string>();
  for (const { name, properties, holder } of found) {
    const frame = anchor && holder.part ? relativeTo(anchor.frame, holder.frame) : holder.frame;
    properties.get('Name').settle();
    for (const emitter of convertEmitter(properties, { frame, size: holder.size }, name))
      emitters.push({ ...emitter, name: unique(emitter.name as string, names) });
    warnOfUnread(properties);
  }
  for (const [className, [first, ...others]] of leftOut) {
    const rest = others.length > 0 ? `, with ${others.length} more of its class` : '';
    first.drop(`only particle emitters are imported, so this ${className} is left out${rest}.`);
  }
  const name = roots.length === 1 ? String(roots[0].properties.Name || roots[0].className) : undefined;
  return finish({ name, emitters }, warnings);
}

function asHolder(className: string, properties: Source, outer: Holder): Holder | undefined {
  if (ATTACHMENT.test(className))
    return { frame: compose(outer.frame, readFrame(properties.get('CFrame'))), size: undefined, part: outer.part };
  if (!PART.test(className)) return undefined;
  const source = properties.get('CFrame');
  const frame = readFrame(source);
  const size = properties.has('size') ? readVector(properties.get('size'), 'XYZ', 0) : undefined;
  return { frame, size, part: { frame, source } };
}

/** R01 is row 0 of column 1, and each column is an axis. */
function readFrame(source: Source): Frame {
  if (!source.isGiven) return ORIGIN;
  const axes = [0, 1, 2].map((column) => [0, 1, 2].map((row) => source.get(`R${row}${column}`).number()));
  return { position: readVector(source, 'XYZ'), axes };
}
