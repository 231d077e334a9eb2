import { LayoutGrid, Plus, Sparkles } from 'lucide-preact';
import { emitterFields, type Fields } from '../../index.js';
import { LooseFaults } from '../fields/faults.js';
import { Rows } from '../fields/row.js';
import { editable, errors, shown } from '../model/document.js';
import { addEmitter, emitters, names, selected } from '../model/emitters.js';
import { getIn, type JsonObject, type Path } from '../model/json.js';
import { dialog, handled, showInJson } from '../model/workspace.js';
import { Button } from '../ui/buttons.js';
import { settings } from '../viewport/settings.js';
import { AddModule } from './add-module.js';
import { Card } from './card.js';
import { ModuleCard } from './module-card.js';
import { trackColor } from './track-color.js';

const ALL_FIELDS: Fields = emitterFields;
const RENDER_FIELDS: Fields = emitterFields.render.fields ?? {};

const GROUPS = {
  Emission: ['rate', 'rateOverDistance', 'bursts', 'delay', 'duration', 'loop'],
  Particles: ['lifetime', 'size', 'color', 'rotation', 'angularVelocity'],
  Motion: ['position', 'direction', 'spread', 'speed', 'acceleration', 'drag'],
};
const POSE = ['scale', 'rotation3d', 'angularVelocity3d', 'angularDrag', 'inheritRotation'];
const LOOK = ['mode', 'mesh', 'edge', 'stretch', 'stretchLength', 'stretchBySize', 'texture', 'blend'];
const SHADING = ['intensity', 'lit', 'softness', 'nearFade', 'erosion', 'frameBlend', 'material'];

/** Settings that only one mode reads. In another they show only if the file has them. */
const MODE_OF: Readonly<Record<string, string>> = {
  mesh: 'mesh',
  edge: 'ribbon',
  stretch: 'stretched',
  stretchLength: 'stretched',
  stretchBySize: 'stretched',
};

/** Whatever has no place of its own, so that a new setting needs no editor code either. */
const othersOf = (fields: Fields, placed: readonly string[]) =>
  Object.keys(fields).filter((name) => !placed.includes(name));
const OTHERS = othersOf(ALL_FIELDS, [...Object.values(GROUPS).flat(), ...POSE, 'name', 'enabled', 'modules', 'render']);
const OTHER_LOOKS = othersOf(RENDER_FIELDS, [...LOOK, ...SHADING]);

const pick = (fields: Fields, keys: readonly string[]): Fields =>
  Object.fromEntries(keys.map((key) => [key, fields[key]]));

export function Inspector() {
  const index = selected.value;
  if (!editable.value) {
    return (
      <div class="empty">
        <p>The JSON has an error that keeps it from being read. The last good effect is still playing.</p>
        <Button label="Show the error" onClick={() => showInJson(errors.value[0] ?? {})} />
      </div>
    );
  }
  if (index < 0) {
    return (
      <div class="empty">
        <Sparkles size={28} />
        <p>
          An effect is made of emitters. Add one, start from a preset, or drop a file from Motes or another tool here.
        </p>
        <Button icon={Plus} label="Add an emitter" class="primary" onClick={addEmitter} />
        <Button
          icon={LayoutGrid}
          label="Browse presets"
          onClick={() => {
            dialog.value = 'presets';
          }}
        />
      </div>
    );
  }

  const path = ['emitters', index];
  const render = [...path, 'render'];
  const look = (key: string) => getIn(shown.value, [...render, key]);
  const isRead = (key: string) => !MODE_OF[key] || MODE_OF[key] === look('mode') || look(key) !== undefined;
  const { modules = [] } = emitters.value[index];
  const live = settings.value.find(({ name }) => name === names.value[index]);
  const derived = { loop: live?.loop, capacity: live?.capacity };
  // A card keeps its state and its focus while it moves, so it is known by its type rather than its place.
  const keyOf = (at: number) =>
    `${JSON.stringify(modules[at].type)}  ${modules.slice(0, at).filter(({ type }) => type === modules[at].type).length}`;

  return (
    <>
      <h2 class="subject" style={{ '--track': trackColor(index) }}>
        {names.value[index]}
      </h2>
      <div class="cards">
        <LooseFaults fields={pick(ALL_FIELDS, othersOf(ALL_FIELDS, ['name']))} path={path} />
        {Object.entries(GROUPS).map(([title, keys]) => (
          <Settings key={title} title={title} fields={pick(ALL_FIELDS, keys)} path={path} derived={derived} />
        ))}
        {modules.map((_, at) => (
          <ModuleCard key={`${index} ${keyOf(at)}`} emitter={index} modules={modules} at={at} />
        ))}
        <LooseFaults fields={RENDER_FIELDS} path={render} />
        <Settings
          title="Rendering"
          fields={pick(RENDER_FIELDS, [...LOOK.filter(isRead), ...OTHER_LOOKS])}
          path={render}
        />
        <Settings title="Shading" fields={pick(RENDER_FIELDS, SHADING)} path={render} />
        <Settings title="Scale and orientation" fields={pick(ALL_FIELDS, POSE)} path={path} />
        <Settings title="More settings" fields={pick(ALL_FIELDS, OTHERS)} path={path} derived={derived} startsClosed />
      </div>
      <AddModule emitter={index} />
    </>
  );
}

interface SettingsProps {
  readonly title: string;
  readonly fields: Fields;
  readonly path: Path;
  readonly derived?: JsonObject;
  readonly startsClosed?: boolean;
}

function Settings({ title, startsClosed, ...rows }: SettingsProps) {
  const paths = Object.keys(rows.fields).map((key) => [...rows.path, key]);
  const handleEmitter = () => {
    handled.value = '';
  };
  return (
    <Card title={title} paths={paths} startsClosed={startsClosed} onEnter={handleEmitter}>
      <Rows {...rows} />
    </Card>
  );
}
